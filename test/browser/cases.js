// node test/browser/cases.js FOLDER...
//
// Opens each NAME.sy in the playground. At each level the saved .ll must be what sysyc itself
// writes, and a run on NAME.in must print NAME.out, which ends with the exit status.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { download, launch, newTab, openFile, PLAYGROUND, run, settled, sysyc } from './browser.js';

const words = (text) => text.trim().split(/\s+/).join(' ');

async function faultsOf(page, path) {
  const beside = (suffix) => path.replace(/\.sy$/, suffix);
  const faults = [];
  await openFile(page, basename(path), readFileSync(path));
  await page.$eval(
    '#input',
    (box, text) => Object.assign(box, { value: text }) && undefined,
    existsSync(beside('.in')) ? readFileSync(beside('.in'), 'utf8') : '',
  );
  for (const level of ['2', '1', '0']) {
    await page.selectOption('#level', level, { force: true });
    await settled(page);
    if (await page.isVisible('#stale')) return [`-O${level}: ${await page.textContent('#stale')}`];
    const { bytes } = await download(page, '#save-llvm');
    if (!bytes.equals(sysyc([`-O${level}`, path]))) faults.push(`-O${level} gives other text`);
    const { status, output } = await run(page);
    const printed = `${output}\n${/^Exit status (\d+)/.exec(status)?.[1]}`;
    if (words(printed) !== words(readFileSync(beside('.out'), 'utf8')))
      faults.push(`-O${level} runs wrongly: ${status}`);
  }
  return faults;
}

const paths = process.argv.slice(2).flatMap((folder) =>
  readdirSync(folder)
    .filter((name) => name.endsWith('.sy'))
    .map((name) => join(folder, name)),
);
const browser = await launch();
const { page, faults } = await newTab(browser);
await page.goto(PLAYGROUND);
await settled(page);
// Test programs may rely on wrapping, which the checks stop at.
await page.uncheck('#checks');
for (const path of paths)
  faults.push(...(await faultsOf(page, path)).map((fault) => `${path}: ${fault}`));
await browser.close();
console.log([...faults, `${paths.length} programs, ${faults.length} faults`].join('\n'));
process.exitCode = faults.length || !paths.length ? 1 : 0;
