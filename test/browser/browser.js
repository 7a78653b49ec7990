// What the browser tests share. run.sh sets the environment; without it, this takes the plain build.
import { execFileSync } from 'node:child_process';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';

export const BUILD = resolve(process.env.BUILD ?? 'build');
export const PLAYGROUND = pathToFileURL(join(BUILD, 'playground.html')).href;
const SYSYC = process.env.SYSYC ?? join(BUILD, 'sysyc');

export function sysyc(options, settings = {}) {
  return execFileSync(SYSYC, ['-w', ...options], { maxBuffer: 1 << 28, ...settings });
}

export function launch() {
  return chromium.launch({
    executablePath: execFileSync('sh', ['-c', 'command -v chromium']).toString().trim(),
    args: ['--disable-gpu', '--disable-quic'],
  });
}

/** A tab of a new profile, without a network. `faults` gathers what a page must never do. */
export async function newTab(browser, settings = {}) {
  const context = await browser.newContext({
    viewport: { width: 1280, height: 720 },
    offline: true,
    ...settings,
  });
  context.setDefaultTimeout(60000);
  const faults = [];
  context.on('weberror', (error) => faults.push(error.error().stack));
  context.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  context.on('request', (request) => {
    if (!/^(file|blob|data):/.test(request.url())) faults.push(`asked for ${request.url()}`);
  });
  return { page: await context.newPage(), faults };
}

/** The texts of those elements that can be seen without scrolling their pane. */
export function inSight(page, selector) {
  return page.$$eval(selector, (nodes) =>
    nodes
      .filter((node) => {
        const [box, view] = [node, node.closest('.scroller')].map((each) =>
          each.getBoundingClientRect(),
        );
        const middle = (box.top + box.bottom) / 2;
        return (
          middle > view.top &&
          middle < view.bottom &&
          box.right > view.left &&
          box.left < view.right
        );
      })
      .map((node) => node.textContent.trim()),
  );
}

export async function texts(page, selector) {
  return (await page.locator(selector).allTextContents()).map((text) => text.trim());
}

// ---- The playground.

/** Waits until what is shown is of the present text. */
export async function settled(page) {
  await page.waitForSelector('.cm-line');
  await page.waitForSelector('#output:not([aria-busy])', { state: 'attached' });
}

export async function openFile(page, name, contents) {
  await page.evaluate(() => {
    document.title = '';
  });
  await page.setInputFiles('#chooser', {
    name,
    mimeType: 'text/plain',
    buffer: Buffer.from(contents),
  });
  await page.waitForFunction(() => document.title);
  await settled(page);
}

export async function finishedRun(page) {
  const status = await page.locator('#status:is(.good, .bad)').textContent();
  return { status, output: (await page.locator('#printed .piece').allTextContents()).join('') };
}

export async function run(page) {
  await page.dispatchEvent('#run', 'click');
  return finishedRun(page);
}

export async function download(page, button) {
  const [file] = await Promise.all([
    page.waitForEvent('download'),
    page.dispatchEvent(button, 'click'),
  ]);
  const chunks = await (await file.createReadStream()).toArray();
  return { name: file.suggestedFilename(), bytes: Buffer.concat(chunks) };
}
