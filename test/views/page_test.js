// Appended to a page by run.sh. It sends the events that a person's mouse and keyboard would, looks
// at what is shown, and leaves its verdict in the title.
'use strict';

const all = selector => [...document.querySelectorAll(selector)];
const background = node => getComputedStyle(node).backgroundColor;
const litText = pane => all(`${pane} .row`).filter(row => getComputedStyle(row).boxShadow !== 'none')
                            .map(row => row.textContent).join('\n');
const rowWith = (pane, text) => all(`${pane} .row`).find(row => row.textContent.includes(text));
const hover = node => node.dispatchEvent(new MouseEvent('mousemove', {bubbles: true}));
const press = key => document.activeElement.dispatchEvent(
    new KeyboardEvent('keydown', {key, bubbles: true}));
const currentPass = () => document.querySelector('#stages [aria-current] .title').textContent;

function expect(condition, claim) {
  if (!condition) throw new Error(claim);
}

function sampleScenario() {
  expect(document.title.startsWith('<img src=x') && !all('img').length, 'the name stays text');
  expect(rowWith('#source', '</' + 'script><script>document.title'), 'the source stays text');
  expect(rowWith('#source', 'of two lines').querySelector('.comment'), 'comments span lines');
  expect(!performance.getEntriesByType('resource').length, 'nothing is fetched');

  hover(rowWith('#source', 'return n * 2'));
  expect(litText('#ir').includes('mul') && !litText('#ir').includes('icmp'), 'a line lights its IR');
  hover(rowWith('#ir', 'call i32 @twice'));
  expect(litText('#source').trim() === 'sum = sum + twice(table[i][j]);', 'IR lights its line');
  expect(all('#graph .node.lit').map(node => node.textContent).join().includes('while.body'),
         'the block is lit in the graph');

  press('ArrowDown');
  expect(litText('#source').trim() === 'j = j + 1;', 'the down key moves a line');
  expect(currentPass() === 'lowering', 'the page opens on the unoptimised IR');
  for (let i = 0; i < all('#stages button').length && currentPass() !== 'inline'; i++)
    press('ArrowRight');
  expect(all('#ir .removed').some(row => row.textContent.includes('call i32 @twice')),
         'inlining shows the call as removed');
  document.getElementById('show-changes').click();
  expect(!rowWith('#ir', 'call i32 @twice'), 'changes can be hidden');
  expect(rowWith('#source', 'sum + twice').nextSibling.matches('.remark'), 'remarks are on their lines');

  const before = background(document.body);
  document.getElementById('theme').click();
  expect(background(document.body) !== before, 'the theme changes');
}

function largeScenario() {
  expect(all('#ir .row').length < 10000, 'rows out of sight are not built');
  press('End');
  for (let i = 0; i < 5 && !litText('#ir').includes('@putint'); i++) press('ArrowUp');
  expect(litText('#ir').includes('@putint'), 'the far end is reached');
  expect(document.getElementById('graph').textContent.includes('Install Graphviz'), 'Graphviz is named');
}

function run(scenario) {
  try {
    scenario();
    document.title = 'passed';
  } catch (error) {
    document.title = `failed: ${error.message}`;
  }
}
