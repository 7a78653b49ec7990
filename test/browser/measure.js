// node test/browser/measure.js FILE [LEVEL]
//
// Times the playground as a reader meets it, up to the frame that shows the result: its opening in a
// new profile, and keystrokes in FILE that give an error and that give new IR.
import { readFileSync } from 'node:fs';
import { launch, newTab, openFile, PLAYGROUND, settled } from './browser.js';

const OPENINGS = 7;
const KEYSTROKES = 30;

// Runs in the page. The output is busy from an edit until its result is in the document.
function watchFrames() {
  window.waits = [];
  let start = 0;
  addEventListener('keydown', (event) => (start = event.timeStamp), true);
  new MutationObserver(([{ target }]) => {
    if (target.id !== 'output' || target.hasAttribute('aria-busy')) return;
    requestAnimationFrame(() => setTimeout(() => window.waits.push(performance.now() - start)));
  }).observe(document, { subtree: true, attributeFilter: ['aria-busy'] });
}

async function timeOf(page, act, pause = 120) {
  await act();
  await page.waitForTimeout(pause); // asking sooner would slow the page
  const wait = await page.waitForFunction(() => window.waits.pop(), null, { polling: 150 });
  return wait.jsonValue();
}

function report(what, times) {
  times.sort((one, other) => one - other);
  const mean = times.reduce((sum, time) => sum + time) / times.length;
  const figures = [times[times.length >> 1], mean, times.at(-1)].map((time) => time.toFixed(0));
  console.log(`${what}: median ${figures[0]} ms, mean ${figures[1]} ms, most ${figures[2]} ms`);
}

const [path, level = '0'] = process.argv.slice(2);
const browser = await launch();
const openings = [];
let page;
for (let i = 0; i < OPENINGS; i++) {
  await page?.context().close();
  ({ page } = await newTab(browser, { viewport: { width: 1440, height: 900 } }));
  await page.addInitScript(watchFrames);
  await page.waitForTimeout(500); // for the new profile's processes to start
  openings.push(await timeOf(page, () => page.goto(PLAYGROUND), 700));
}
report('opening', openings);

await page.selectOption('#level', level);
await openFile(page, 'timed.sy', `int typed() { return 1; }\n${readFileSync(path)}`);
await page.focus('.cm-content');
for (const key of ['End', 'ArrowLeft', 'ArrowLeft', 'ArrowLeft']) await page.keyboard.press(key);
await settled(page);
await page.waitForTimeout(1000);
await page.evaluate(() => window.waits.splice(0));
const [errors, texts] = [[], []];
for (let i = 0; i < KEYSTROKES; i++) {
  errors.push(await timeOf(page, () => page.keyboard.press('+')));
  texts.push(await timeOf(page, () => page.keyboard.press('7')));
}
report('a keystroke to its error', errors);
report('a keystroke to its IR', texts);
await browser.close();
