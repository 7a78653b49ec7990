// The playground: editing, running, and keeping the text. cases.js compares it with sysyc itself.
import assert from 'node:assert/strict';
import { readFileSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import { after, test } from 'node:test';
import { deflateSync } from 'node:zlib';
import {
  download,
  finishedRun,
  inSight,
  launch,
  newTab,
  openFile,
  PLAYGROUND,
  run,
  settled,
  sysyc,
  texts,
} from './browser.js';

const browser = await launch();
after(() => browser.close());

function playgroundTest(name, body, settings) {
  test(name, async () => {
    const { page, faults } = await newTab(browser, settings);
    await page.goto(PLAYGROUND);
    await settled(page);
    await body(page);
    assert.deepEqual(faults, []);
    await page.context().close();
  });
}

async function write(page, text) {
  await page.click('.cm-content');
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.insertText(text);
  await settled(page);
}

async function choose(page, menu, label) {
  await page.focus(menu);
  await page.selectOption(menu, { label });
  await settled(page);
}

async function reload(page) {
  await page.reload();
  await settled(page);
}

const source = async (page) => (await page.locator('.cm-line').allTextContents()).join('\n');
const main = (body) => `int main() {\n${body}\n}`;
const linkOf = (value) =>
  `${PLAYGROUND}#program=${deflateSync(JSON.stringify(value)).toString('base64url')}`;

// ---- The file.

test('it is one small file, with its licences', () => {
  assert.ok(statSync(new URL(PLAYGROUND)).size < 6e6);
  const html = readFileSync(new URL(PLAYGROUND), 'utf8');
  for (const name of [
    '@codemirror/view',
    'Marijn Haverbeke',
    'Graphviz',
    'browser_wasi_shim',
    'wasi-libc',
  ])
    assert.ok(html.split('id="licences"')[1].split('</pre>')[0].includes(name), name);
});

test('it works from a static host', async () => {
  const server = createServer((_, response) => response.end(readFileSync(new URL(PLAYGROUND))));
  await new Promise((ready) => server.listen(0, '127.0.0.1', ready));
  try {
    const { page } = await newTab(browser, { offline: false });
    await page.goto(`http://127.0.0.1:${server.address().port}/`);
    await settled(page);
    assert.equal((await run(page)).output, '111\n');
    await page.context().close();
  } finally {
    server.close();
  }
});

// ---- Editing.

playgroundTest('the IR, the graph, the passes and the remarks follow the text', async (page) => {
  await write(
    page,
    `int f(int n) { return n * 41; }\n${main('while (getint()) putint(f(getint()));\nreturn 0;')}`,
  );
  await page.click('.cm-line:has-text("41")');
  assert.match((await inSight(page, '#output .lit')).join(), /mul i32 %0, 41/);
  await page.click('#output .row:has-text("@putint")');
  assert.match((await texts(page, '.cm-line.lit')).join(), /^while/);
  await page.waitForSelector('#graph .node.lit:has-text("while.body")');
  await choose(page, '#level', '-O2');
  assert.equal(await page.textContent('.pass[aria-selected] .title'), 'result');
  await page.click('.pass:has-text("inline")');
  assert.match((await inSight(page, '#output .removed')).join(), /call i32 @f/);
  assert.match((await texts(page, '#source .remark')).join(), /inlined 'f'/);
  await page.click('.cm-line:has-text("41")');
  await page.keyboard.press('End');
  await page.keyboard.type(' // [n]');
  await settled(page);
  assert.match(await source(page), /41; } \/\/ \[n\]\n/);
  assert.equal(await page.textContent('.pass[aria-selected] .title'), 'inline');
});

playgroundTest('errors are underlined, and a click fixes each', async (page) => {
  await write(page, main('/* 中文 😀 */ int total = getInt()\ntotal = 1；return totl;'));
  assert.deepEqual(await texts(page, '.cm-lintRange-error'), ['getInt', '；', 'totl']);
  assert.match(await page.innerText('#stale'), /has errors/);
  await page.click('#tabs [value=tokens]');
  assert.match(await page.textContent('#output'), /name\tgetInt/);
  await page.hover('.cm-lintRange-error');
  await page.click('.cm-diagnosticAction');
  for (let i = 0; i < 3; i++) {
    await settled(page);
    await page.locator('#problems button:not(.where)').first().click();
  }
  await settled(page);
  assert.equal(
    await source(page),
    main('/* 中文 😀 */ int total = getint();\ntotal = 1;return total;'),
  );
  assert.ok(await page.isHidden('#stale'));
  await write(page, main('return 1 / 0;'));
  assert.equal(await page.locator('.cm-lintRange-warning').count(), 1);
});

playgroundTest("the dialects are sysyc's own", async (page) => {
  const listed = /^Dialects: (.*)/m.exec(sysyc(['--help']))[1];
  assert.equal((await texts(page, '#dialect option')).join(', '), listed);
  await write(page, main('printf("%d!\\n", 7);\nreturn 0;'));
  assert.match((await run(page)).status, /has errors/);
  await choose(page, '#dialect', 'buaa2024');
  assert.equal((await run(page)).output, '7!\n');
});

playgroundTest('each example does what it is for', async (page) => {
  const endings = {
    'Errors and their fixes': /has errors/,
    'Faults at run time': /^Exit status 70/,
  };
  for (const title of await texts(page, '#programs optgroup:first-of-type option')) {
    await choose(page, '#programs', title);
    assert.match((await run(page)).status, endings[title] ?? /^Exit status 0/, title);
    for (const [, name] of (await source(page)).matchAll(/"([a-z-]+)"/g))
      assert.ok((await texts(page, '.pass .title')).includes(name), name);
  }
});

// ---- Running.

playgroundTest('a run has input, output, a status and counts', async (page) => {
  await write(
    page,
    main('int n = getint();\nwhile (n > 0) {\nputint(n);\nn = n - 1;\n}\nreturn 300;'),
  );
  await page.fill('#input', '3');
  await page.click('#widen');
  await page.keyboard.press('Control+Enter');
  const { status, output } = await finishedRun(page);
  assert.match(status, /^Exit status 44/);
  assert.equal(output, '321');
  assert.ok(await page.isVisible('#printed'));
  assert.deepEqual(await texts(page, '.count'), ['1×', '1×', '4×', '3×', '3×', '1×']);
  await write(page, main('return 0;'));
  assert.equal(await page.locator('.count').count(), 0);
});

playgroundTest('a sum of 4,000 terms fits the stack', async (page) => {
  await openFile(
    page,
    'sum.sy',
    `int a[2] = {1};\n${main(`putint(${'a[0] +\n'.repeat(4000)} 0);\nreturn 0;`)}`,
  );
  assert.ok(await page.isHidden('#stale'));
  assert.equal((await run(page)).output, '4000');
});

playgroundTest('the checks are on, and point at their line', async (page) => {
  await write(page, `int a[2], b[2];\n${main('int i = 2;\nreturn a[i];')}`);
  await run(page);
  assert.match(await page.innerText('#problems'), /line 4\s+index 2 is outside a\[2\]/);
  await page.click('#printed .where');
  assert.deepEqual(await texts(page, '.cm-line.lit'), ['return a[i];']);
  await page.uncheck('#checks');
  assert.match((await run(page)).status, /^Exit status 0/);
  assert.equal(await page.innerText('#problems'), '');
});

playgroundTest('an endless loop can be stopped, and else is stopped', async (page) => {
  await write(page, main('putint(1);\nwhile (1) {}\nreturn 0;'));
  await page.click('#run');
  await page.waitForSelector('#printed .piece');
  await page.click('#stop');
  assert.deepEqual(await finishedRun(page), { status: 'Stopped.', output: '1' });
  assert.match((await run(page)).status, /^Stopped near line 3, after 10 seconds/);
});

playgroundTest(
  'what is too much for a browser gives a message, and keeps the text',
  async (page) => {
    const arrays = 'int a[500000000], b[500000000], c[500000000];\n';
    for (const [text, message] of [
      [main('while (1) putch(10);\nreturn 0;'), /after 1 MiB of output/],
      [main('while (1) putch(65);\nreturn 0;'), /after 1 MiB of output/],
      [arrays + main('return a[getint()] + b[getint()] + c[getint()];'), /do not fit/],
      [main('int a[400000000];\na[getint()] = 1;\nreturn a[0];'), /stack/],
      [`int f(int n) { return f(n + 1) + 1; }\n${main('return f(0);')}`, /runaway recursion/],
    ]) {
      await write(page, text);
      const { status } = await run(page);
      assert.match(status + (await texts(page, '#printed .errors')), message);
      assert.equal(await source(page), text);
    }
    const deep = main(`return ${'-(\n'.repeat(100000)}getint()${')'.repeat(100000)};`);
    await openFile(page, 'deep.sy', deep);
    assert.match(await page.innerText('#stale'), /nests too deeply/);
    assert.match((await run(page)).status, /nests too deeply/);
    await reload(page);
    assert.equal(`${(await download(page, '#save-source')).bytes}`, deep);
    await write(page, main('return 5;'));
    assert.match((await run(page)).status, /^Exit status 5/);
  },
);

playgroundTest(
  'a phone has a tab for the output',
  async (page) => {
    assert.ok(await page.$eval('header', (node) => node.scrollWidth <= node.clientWidth));
    await page.click('#run');
    await finishedRun(page);
    assert.ok(await page.isVisible('#printed .piece'));
  },
  { viewport: { width: 360, height: 700 } },
);

// ---- Keeping and sharing.

playgroundTest('the text outlasts a reload, an example and another tab', async (page) => {
  const [first, second] = [main('return 1;'), main('return 2;')];
  await write(page, first);
  await page.fill('#input', '5 6');
  await choose(page, '#level', '-O1');
  await reload(page);
  assert.equal(await source(page), first);
  assert.deepEqual(
    [await page.inputValue('#input'), await page.inputValue('#level')],
    ['5 6', '1'],
  );

  const other = await page.context().newPage();
  await other.goto(PLAYGROUND);
  await settled(other);
  assert.equal(await source(other), first);
  await write(other, second);
  await other.close();
  await write(page, `${first}//`);
  await choose(page, '#programs', 'Arrays');
  await reload(page);
  assert.match(await source(page), /getelementptr/);
  const drafts = [];
  for (const index of [0, 1]) {
    await page.focus('#programs');
    const option = page.locator('#programs optgroup:last-of-type option').nth(index);
    await page.selectOption('#programs', await option.getAttribute('value'));
    drafts.push(await source(page));
  }
  assert.deepEqual(drafts, [`${first}//`, second]);
});

playgroundTest('a browser that stores nothing is said to', async (page) => {
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException('', 'QuotaExceededError');
    };
  });
  await write(page, main('return 1;'));
  assert.match(await page.innerText('#notice'), /will not store/);
  await choose(page, '#programs', 'Arrays'); // its question is answered with no
  assert.equal(await source(page), main('return 1;'));
});

playgroundTest('a link carries the program and its options', async (page) => {
  const text = `// 中文\n${main('printf("%d", getint());\nreturn 0;')}`;
  await write(page, text);
  await choose(page, '#dialect', 'buaa2025');
  await choose(page, '#level', '-O2');
  await page.fill('#input', '9');
  await page.uncheck('#checks');
  await page.click('#share');
  const { page: other } = await newTab(browser);
  await other.goto(await page.inputValue('.link'));
  await settled(other);
  assert.equal(await source(other), text);
  assert.deepEqual(
    [await other.inputValue('#level'), await other.isChecked('#checks')],
    ['2', false],
  );
  assert.equal(await other.textContent('#status'), '');
  assert.equal((await run(other)).output, '9');
  await write(other, main('return 3;'));
  await reload(other);
  assert.equal(await source(other), main('return 3;'));
  await other.context().close();
});

playgroundTest('a program from a link is text and nothing else', async (page) => {
  const markup = '</script><img src=x onerror=alert(1)>';
  const text = `// ${markup}\n${main(`putf("${markup}");\nreturn 0;`)}`;
  await page.goto(
    linkOf({ name: markup, text, input: markup, dialect: '--help', level: '3 -g', checks: {} }),
  );
  await page.waitForSelector('#notice:has-text("dialect")');
  assert.equal((await run(page)).output, markup);
  assert.equal(await page.locator('img[src=x]').count(), 0);
  assert.equal(await page.inputValue('#level'), '0');

  await page.goto(linkOf({ text: 'cut short' }).slice(0, -9));
  await page.waitForSelector('#notice:has-text("damaged")');
  await page.goto(linkOf({ text: ' '.repeat(20e6) }));
  await page.waitForSelector('#notice:has-text("larger than")');
  assert.equal(await source(page), text);
});

playgroundTest('files are opened as people save them', async (page) => {
  const text = `// 中文\n${main('return 4;')}`;
  await openFile(page, 'task.sy', `\ufeff${text.replaceAll('\n', '\r\n')}`);
  assert.equal(await source(page), text);
  const { name, bytes } = await download(page, '#save-llvm');
  assert.deepEqual([name, bytes], ['task.ll', sysyc(['-'], { input: text })]);
  for (const [encoding, contents] of [
    ['GBK', Buffer.from(text.replace('中文', '\xd6\xd0\xce\xc4'), 'latin1')],
    ['UTF-16', Buffer.from(`\ufeff${text}`, 'utf16le')],
  ]) {
    await openFile(page, 'old.sy', contents);
    assert.match(await page.innerText('#notice'), /not UTF-8/);
    await page.click(`#notice button:has-text("${encoding}")`);
    assert.equal(await source(page), text);
  }
  await page.setInputFiles('#chooser', {
    name: 'big.sy',
    mimeType: 'text/plain',
    buffer: Buffer.alloc(3e6),
  });
  await page.waitForSelector('#notice:has-text("larger than")');
  assert.equal(await source(page), text);
});
