// The page of --emit=html.
import assert from 'node:assert/strict';
import { mkdirSync, mkdtempDisposableSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { matchLines } from '../../src/views/page/diff.js';
import { inSight, launch, newTab, sysyc, texts } from './browser.js';

const browser = await launch();
const { path: folder, remove } = mkdtempDisposableSync(join(tmpdir(), 'sysyc-'));
after(async () => {
  await browser.close();
  remove();
});

function makePage(name, source, options = [], env = process.env) {
  const [input, output] = [join(folder, name), join(folder, `${name}.html`)];
  writeFileSync(input, source);
  sysyc(['--emit=html', ...options, input, '-o', output], { env });
  return pathToFileURL(output).href;
}

function pageTest(name, url, body, settings) {
  test(name, async () => {
    const { page, faults } = await newTab(browser, settings);
    await page.goto(url);
    await body(page);
    assert.deepEqual(faults, []);
    await page.context().close();
  });
}

const repeat = (count, line) => Array.from({ length: count }, (_, i) => line(i)).join('\n');
const row = (page, pane, text) => page.locator(`${pane} .row`, { hasText: text }).first();
const pass = (page, name) => page.locator('.pass', { hasText: name }).first();
const currentPass = (page) => page.textContent('.pass[aria-selected] .title');
const focused = (page) => page.evaluate(() => document.activeElement.id);
const box = (page, selector) => page.locator(selector).first().boundingBox();

const sample = makePage('<img src=x onerror=alert(1)>.sy', readFileSync('test/views/sample.sy'));
const matrix = makePage('matrix.sy', readFileSync('examples/matrix.sy'));
// Each `else` is one more row of the graph, and each `then` has an edge past all that follow.
const chain = makePage(
  'chain.sy',
  `int main() {\n  int n = getint(), sum = 0;\n${repeat(150, (i) => `  if (n == ${i}) sum = getint(); else`)}
  sum = 1;\n  int late = sum * 77;\n  return late;\n}\n`,
  ['-O0'],
);

// ---- The source.

pageTest("a file's name and text stay text", sample, async (page) => {
  assert.match(await page.title(), /<img src=x/);
  assert.equal(await page.locator('img').count(), 0);
  assert.match(await page.textContent('#source'), /<\/script><script>document.title/);
  assert.equal(await row(page, '#source', 'of two lines').locator('.comment').count(), 1);
  assert.ok(await page.isHidden('#notice'));
});

pageTest(
  'a file that is not UTF-8 is called so',
  makePage('gbk.sy', Buffer.from('// \xd6\xd0\xce\xc4\r\nint main() { return 0; }\r\n', 'latin1')),
  async (page) => assert.match(await page.innerText('#notice'), /not UTF-8/),
);

pageTest(
  'tab stops count from the start of the text',
  makePage('tabs.sy', 'int main() {\n\tint a = 1;\n    int b = 2;\n  \treturn a + b;\n}\n'),
  async (page) => {
    const lefts = [];
    for (const line of [2, 3, 4])
      lefts.push(Math.round((await box(page, `#source [data-margin="${line}"] .text span`)).x));
    assert.deepEqual(lefts, [lefts[1], lefts[1], lefts[1]]);
  },
);

// ---- Choosing.

pageTest('a line, its instructions and its block light one another', sample, async (page) => {
  await row(page, '#source', 'return n * 2').hover();
  assert.match((await texts(page, '#output .lit')).join(), /^%0 = load.*mul.*ret i32 %1$/);
  await row(page, '#output', 'call i32 @twice').hover();
  assert.deepEqual(await texts(page, '#source .lit'), ['sum = sum + twice(table[i][j]);']);
  assert.deepEqual(await texts(page, '#graph .node.lit'), ['while.body.2']);
});

pageTest('the tokens and the tree are linked too', sample, async (page) => {
  await row(page, '#source', 'return n * 2').click();
  await page.click('#tabs [value=tokens]');
  const tokens = await inSight(page, '#output .lit');
  assert.equal(tokens.map((text) => text.split('\t')[2]).join(' '), 'return n * 2 ;');
  await page.click('#tabs [value=tree]');
  assert.match((await inSight(page, '#output .lit')).join(), /^Return.*Binary \*/);
});

pageTest('a click pins the choice, and Escape or a second click lets go', sample, async (page) => {
  const isHeld = async () => {
    await row(page, '#output', 'define internal i32 @total').hover();
    return (await texts(page, '#source .lit')).join() === 'return n * 2;';
  };
  const line = row(page, '#source', 'return n * 2');
  await line.click();
  assert.ok(await isHeld());
  await page.keyboard.press('Escape');
  assert.ok(!(await isHeld()));
  await line.click();
  await line.click();
  assert.ok(!(await isHeld()));
});

pageTest(
  "a line's work is brought into view, and its alloca is a step away",
  chain,
  async (page) => {
    await page.keyboard.press('End');
    await row(page, '#source', 'sum * 77').click();
    assert.match((await inSight(page, '#output .lit')).join(), /mul i32 %\d+, 77/);
    assert.equal(await page.textContent('#places span'), 'Place 2 of 2');
    await page.keyboard.press(',');
    assert.deepEqual(await inSight(page, '#output .lit'), ['%late = alloca i32']);
  },
);

// ---- Passes.

pageTest('each pass shows a change, even with a line lit', matrix, async (page) => {
  await row(page, '#source', 'getint()').click();
  const count = await page.locator('.pass').count();
  assert.ok(count > 20);
  for (let i = 1; i < count - 1; i++) {
    await page.keyboard.press(']');
    const changed = await inSight(page, '#output :is(.added, .removed)');
    assert.ok(changed.length, `${await currentPass(page)} shows no change`);
  }
});

pageTest("the result is sysyc's own output, with no changes marked", matrix, async (page) => {
  await pass(page, 'result').click();
  assert.equal(await page.locator('#output :is(.added, .removed)').count(), 0);
  const lines = new Set(
    `${sysyc(['-O2', 'examples/matrix.sy'])}`.split('\n').map((line) => line.trim()),
  );
  const shown = await inSight(page, '#output .row');
  assert.ok(shown.length > 20);
  assert.deepEqual(
    shown.filter((line) => !lines.has(line)),
    [],
  );
});

pageTest('changes are counted and can be stepped through', matrix, async (page) => {
  await pass(page, 'promote').click();
  const [, count] = /^Change 1 of (\d+)$/.exec(await page.textContent('#changes span'));
  await page.keyboard.press('p');
  assert.equal(await page.textContent('#changes span'), `Change ${count} of ${count}`);
  assert.equal((await inSight(page, '#output .current:is(.added, .removed)')).length, 1);
  await page.click('[aria-label="Next change"]');
  assert.equal(await page.textContent('#changes span'), `Change 1 of ${count}`);
  await page.uncheck('#show-changes');
  assert.equal(await page.locator('#output :is(.added, .removed)').count(), 0);
});

pageTest(
  'renumbering is no change',
  makePage(
    'dead.sy',
    `int main() {\n  int n = getint();\n  if (n > 5) { int unused = n * 3; }
${repeat(40, (i) => `  if (n > ${i}) { int k = getint(); putint(k + n); }`)}\n  return 0;\n}\n`,
    ['--passes=promote,dead-code'],
  ),
  async (page) => {
    await pass(page, 'dead-code').click();
    assert.match(await page.textContent('.pass[aria-selected]'), /^dead-code\u2212\d$/);
    assert.match((await texts(page, '#output .removed')).join(), /mul i32/);
  },
);

test('a line whose operand means another value has changed', () => {
  const part = (...lines) => ({ text: lines.join('\n'), origins: lines.map(() => 1) });
  const before = part('%0 = call @a()', '%1 = call @b()', '%x.2 = add %1, 1', 'ret %1, !tag !4');
  const now = part(
    '%0 = call @c()',
    '%1 = call @a()',
    '%2 = call @b()',
    '%x = add %2, 1',
    'ret %1, !tag !7',
  );
  assert.deepEqual([...matchLines(before, now)], [-1, 0, 1, 2, -1]);
});

pageTest('what a pass is for is never cut off', matrix, async (page) => {
  for (let i = await page.locator('.pass').count(); i > 0; i--) {
    const isWhole = await page.$eval('#summary', (node) => {
      return node.scrollWidth <= node.clientWidth && node.scrollHeight <= node.clientHeight;
    });
    assert.ok(isWhole, await currentPass(page));
    await page.keyboard.press(']');
  }
});

// ---- The graph.

pageTest('a graph of hundreds of blocks can be read and zoomed', chain, async (page) => {
  assert.ok((await page.locator('#graph .node:not(.signpost)').count()) > 300);
  const labelSize = () =>
    page.$eval(
      '#graph .node text',
      (text) => text.getScreenCTM().a * text.getAttribute('font-size'),
    );
  const atFirst = await labelSize();
  assert.ok(atFirst > 10.9);
  assert.ok((await inSight(page, '#graph .node')).includes('entry'));
  await page.click('#zoom-in');
  assert.ok((await labelSize()) > atFirst);
  await page.click('#zoom-fit');
  assert.ok((await box(page, '#graph svg')).height <= (await box(page, '#graph')).height + 1);
  await page.click('#widen');
  assert.ok((await box(page, '#graph')).width > 700);
});

pageTest('a signpost leads to its block', chain, async (page) => {
  await page.locator('#graph .signpost').first().click();
  assert.match((await inSight(page, '#graph .node.lit')).join(), /^if\.end/);
});

pageTest('a function is chosen from a list, and a block lights its lines', sample, async (page) => {
  assert.deepEqual(await texts(page, '#functions option'), ['twice', 'total', 'main']);
  await page.selectOption('#functions', 'total');
  assert.match((await inSight(page, '#output .row')).join(), /define internal i32 @total/);
  await page.locator('#graph .node', { hasText: 'while.body.2' }).click();
  assert.match((await inSight(page, '#output .lit')).join(), /^while.body.2:.*@twice.*br label/);
  assert.deepEqual((await texts(page, '#source .lit')).slice(-2), [
    'sum = sum + twice(table[i][j]);',
    'j = j + 1;',
  ]);
});

pageTest(
  'a large page works without Graphviz',
  makePage(
    'large.sy',
    `${repeat(6000, (i) => `int f${i}(int n) { return n + ${i}; }`)}\nint main() {\n  putint(f1(2));\n}`,
    ['-O0'],
    { PATH: folder },
  ),
  async (page) => {
    assert.ok((await page.locator('#output .row').count()) < 10000);
    await page.keyboard.press('End');
    await page.keyboard.press('ArrowUp');
    assert.match((await inSight(page, '#output .lit')).join(), /@putint/);
    assert.match(await page.textContent('#graph'), /Install Graphviz/);
  },
);

for (const [fault, script, reason] of [
  ['fails', 'exit 3', /ended with status 3/],
  ['never ends', 'exec sleep 600', /after 3 seconds/],
]) {
  const bin = join(folder, fault);
  mkdirSync(bin);
  writeFileSync(join(bin, 'dot'), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  pageTest(
    `a dot that ${fault} leaves a page with the reason`,
    makePage(`${fault}.sy`, 'int main() { return 0; }', [], { PATH: `${bin}:${process.env.PATH}` }),
    async (page) => assert.match(await page.textContent('#graph'), reason),
  );
}

// ---- The keyboard.

pageTest('keys scroll a long line', matrix, async (page) => {
  await page.focus('#output');
  await page.keyboard.press('ArrowRight');
  await page.waitForFunction(() => document.getElementById('output').scrollLeft > 0);
  assert.equal(await currentPass(page), 'lowering');
});

pageTest('keys choose a block', sample, async (page) => {
  await page.focus('#graph');
  await page.keyboard.press('Home');
  await page.keyboard.press('ArrowDown');
  assert.deepEqual(await texts(page, '#graph .node.lit'), ['while.cond']);
  assert.equal((await inSight(page, '#output .lit'))[0], 'while.cond:');
});

pageTest(
  'each cursor keeps its place on a line that the other pane lacks',
  sample,
  async (page) => {
    await row(page, '#source', 'return n * 2').click();
    await page.focus('#output');
    await page.keyboard.press('End');
    assert.deepEqual(await texts(page, '#output .current'), ['}']);
    await page.focus('#source');
    await page.keyboard.press('ArrowDown');
    assert.deepEqual(await texts(page, '#source .current'), ['}']);
    await page.focus('#output');
    await page.keyboard.press('ArrowUp');
    assert.deepEqual(await texts(page, '#output .current'), ['ret i32 0']);
  },
);

pageTest('the passes are one tab stop', matrix, async (page) => {
  await page.keyboard.press('Tab');
  assert.equal(await focused(page), 'stages');
  await page.keyboard.press('ArrowDown');
  assert.equal(await currentPass(page), 'promote');
  await page.keyboard.press('Tab');
  assert.equal(await page.locator('#tabs :focus').count(), 1);
});

// ---- The page as a whole.

pageTest('the panes can be resized', matrix, async (page) => {
  const width = async () => Math.round((await box(page, '#source')).width);
  const [before, { x }] = [await width(), await box(page, '#left-divider')];
  await page.mouse.move(x + 2, 300);
  await page.mouse.down();
  await page.mouse.move(x + 82, 300);
  await page.mouse.up();
  await page.mouse.move(x, 300);
  await page.reload();
  assert.equal(await width(), before + 80);
  await page.mouse.dblclick(x + 82, 300);
  assert.equal(await width(), before);
});

pageTest('no width crushes a heading', matrix, async (page) => {
  await row(page, '#source', 'a[i / n]').click();
  for (const width of [320, 700, 1001, 1280]) {
    await page.setViewportSize({ width, height: 700 });
    const crushed = await page.$$eval('html, main, h1, .bar, .pass', (nodes) =>
      nodes.filter((node) => node.scrollWidth > node.clientWidth).map((node) => node.localName),
    );
    assert.deepEqual(crushed, [], `at ${width} px`);
  }
});

pageTest(
  'a phone has room for the title and the graph',
  matrix,
  async (page) => {
    assert.ok((await box(page, 'h1')).width > 250);
    await page.click('#tabs [value=graph]');
    assert.ok((await box(page, '#graph')).width >= 360);
    await page.locator('#graph .node').first().click();
    await page.click('#tabs [value=ir]');
    assert.equal((await inSight(page, '#output .lit'))[0], 'entry:');
  },
  { viewport: { width: 360, height: 700 } },
);

pageTest(
  'a reload and Back keep the pass, the pin, the switches and the theme',
  matrix,
  async (page) => {
    const paper = () => page.$eval('body', (body) => getComputedStyle(body).backgroundColor);
    const light = await paper();
    await page.click('#theme');
    await page.check('#show-missed');
    await row(page, '#source', 'a[i / n]').click();
    await pass(page, 'inline').click();
    const leaveAndReturn = () => page.goto(sample).then(() => page.goBack());
    for (const act of [() => page.reload(), leaveAndReturn]) {
      await act();
      assert.notEqual(await paper(), light);
      assert.equal(await currentPass(page), 'inline');
      assert.match((await texts(page, '#source .lit + .remark')).join(), /inlined 'entry'/);
      assert.ok(await page.isChecked('#show-missed'));
      assert.ok(await page.locator('.remark.missed').first().isVisible());
    }
  },
);
