// The behaviour of --emit=html. html.c supplies the data:
//
//   source   the lines of the program
//   parts    {text, origins}: lines of LLVM IR, and the source line of each, or 0. A function also
//            has {name, graph, blocks}: an index into `graphs`, and each block's first line
//   stages   {name, summary, changed, parts}: the module after each pass, as indices into `parts`
//   remarks  {line, pass, done, text}
//   graphs   SVG from Graphviz
//
// Text from the program reaches the page only through textContent.
'use strict';

const ROWS_IN_GROUP = 200;
const GROUPS_BUILT_AT_ONCE = 25; // the others are built as they come into view
const LONGEST_COLOURED_LINE = 2000;
const LARGEST_DIFF_TABLE = 4e6;
const SMALLEST_GRAPH_SCALE = 0.7; // below it the labels cannot be read, so the pane scrolls

const byId = id => document.getElementById(id);
const data = JSON.parse(byId('data').textContent);
const stages = data.stages.filter(stage => stage.parts.length);

function element(tag, className, text = '') {
  return Object.assign(document.createElement(tag), {className, textContent: text});
}

// ---- Colouring. The name of the group that matches is the class.

const SOURCE_TOKENS = new RegExp([
  /(?<comment>\/\/.*|\/\*.*?(?:\*\/|$))/,
  /(?<string>"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])')/,
  /\b(?<type>int|float|char|void)\b/,
  /\b(?<keyword>const|static|if|else|while|for|break|continue|return)\b/,
  /\b(?<name>[A-Za-z_]\w*(?=\s*\())/,
  /\b(?<number>\d[\w.]*)/,
].map(token => token.source).join('|'), 'g');

const IR_TOKENS = new RegExp([
  /(?<string>"[^"]*")|(?<comment>;.*)|(?<label>^[\w.]+:)|(?<name>@[\w.$]+)|(?<value>[%!#][\w.]+)/,
  /(?<keyword>(?<=^\s*|= )[a-z]+\b)/,
  /\b(?<type>i\d+|float|double|void|label)\b/,
  /(?<number>-?\b\d[\w.+]*)/,
].map(token => token.source).join('|'), 'g');

// `commentEnd` is how much of the line lies in a comment that began on an earlier one.
function tokenise(text, pattern, commentEnd = 0) {
  const tokens = commentEnd ? [{kind: 'comment', start: 0, text: text.slice(0, commentEnd)}] : [];
  if (text.length > LONGEST_COLOURED_LINE) return tokens;
  for (const match of text.slice(commentEnd).matchAll(pattern)) {
    const kind = Object.keys(match.groups).find(name => match.groups[name] !== undefined);
    tokens.push({kind, start: commentEnd + match.index, text: match[0]});
  }
  return tokens;
}

function appendColoured(parent, text, tokens) {
  let done = 0;
  for (const token of tokens) {
    parent.append(text.slice(done, token.start), element('span', token.kind, token.text));
    done = token.start + token.text.length;
  }
  parent.append(text.slice(done));
}

// ---- A pane of rows {text, line, margin, change, remarks}, with a cursor.

class Pane {
  constructor(id, pattern, onPoint) {
    Object.assign(this, {view: byId(id), pattern, rows: [], cursor: -1});
    this.observer = new IntersectionObserver(entries => {
      for (const entry of entries) if (entry.isIntersecting) this.build(entry.target);
    }, {root: this.view, rootMargin: '100%'});
    const point = index => {
      this.moveTo(index);
      onPoint(this.rows[index]);
    };
    // Scrolling under a still pointer is no choice of a line, so this is not mouseover.
    for (const type of ['mousemove', 'click']) {
      this.view.addEventListener(type, event => {
        const index = Number(event.target.closest('.row')?.dataset.index ?? this.cursor);
        if (index !== this.cursor) point(index);
      });
    }
    this.view.addEventListener('keydown', event => {
      const step = {ArrowUp: -1, ArrowDown: 1, PageUp: -20, PageDown: 20,
                    Home: -Infinity, End: Infinity}[event.key];
      if (!step) return;
      event.preventDefault();
      point(Math.max(0, Math.min(this.cursor + step, this.rows.length - 1)));
      this.reveal(this.cursor);
    });
  }

  show(rows) {
    Object.assign(this, {rows, cursor: -1, groups: []});
    this.observer.disconnect();
    for (let first = 0; first < rows.length; first += ROWS_IN_GROUP) {
      const group = element('div', 'group');
      group.dataset.first = first;
      group.style.minHeight = `calc(${Math.min(ROWS_IN_GROUP, rows.length - first)} * var(--row))`;
      if (this.groups.push(group) <= GROUPS_BUILT_AT_ONCE) this.build(group);
      else this.observer.observe(group);
    }
    this.view.replaceChildren(...this.groups);
  }

  build(group) {
    if (group.firstChild) return;
    const first = Number(group.dataset.first);
    this.rows.slice(first, first + ROWS_IN_GROUP).forEach((row, offset) => {
      const node = element('div', `row ${row.change ?? ''}`);
      Object.assign(node.dataset, {index: first + offset, line: row.line, margin: row.margin});
      appendColoured(node, row.text, tokenise(row.text, this.pattern, row.commentEnd));
      group.append(node);
      for (const remark of row.remarks ?? []) {
        const note = group.appendChild(element('div', remark.done ? 'remark done' : 'remark missed'));
        note.append(element('b', '', remark.pass + (remark.done ? '' : ' (missed)')), remark.text);
      }
    });
  }

  node(index) {
    const group = this.groups[Math.floor(index / ROWS_IN_GROUP)];
    this.build(group);
    return group.querySelector(`[data-index="${index}"]`);
  }

  moveTo(index) {
    this.view.querySelector('.current')?.classList.remove('current');
    this.cursor = index;
    if (index >= 0) this.node(index).classList.add('current');
  }

  reveal(index) {
    if (index < 0) return;
    const row = this.node(index).getBoundingClientRect(), view = this.view.getBoundingClientRect();
    if (row.top < view.top || row.bottom > view.top + this.view.clientHeight)
      this.view.scrollTop += row.top - view.top - view.height / 3;
  }
}

// ---- What a pass changed.

// One new value renumbers all that follow it, which is no change.
const withoutNumbers = row => row.text.replace(/%\d+/g, '%');

// For each row of `after`, the index of its match in `before` or -1: a longest common subsequence,
// or for huge functions just the ends that they share.
function matchRows(before, after) {
  const [old, now] = [before, after].map(rows => rows.map(withoutNumbers));
  const matches = new Int32Array(now.length).fill(-1);
  let start = 0, oldEnd = old.length, nowEnd = now.length;
  for (; start < oldEnd && start < nowEnd && old[start] === now[start]; start++)
    matches[start] = start;
  while (oldEnd > start && nowEnd > start && old[oldEnd - 1] === now[nowEnd - 1])
    matches[--nowEnd] = --oldEnd;

  const width = nowEnd - start + 1, size = (oldEnd - start + 1) * width;
  if (size > LARGEST_DIFF_TABLE) return matches;
  const common = new Uint16Array(size), at = (i, j) => (i - start) * width + j - start;
  for (let i = oldEnd - 1; i >= start; i--) {
    for (let j = nowEnd - 1; j >= start; j--) {
      common[at(i, j)] = old[i] === now[j] ? common[at(i + 1, j + 1)] + 1 :
                                             Math.max(common[at(i + 1, j)], common[at(i, j + 1)]);
    }
  }
  for (let i = start, j = start; i < oldEnd && j < nowEnd;) {
    if (old[i] === now[j]) matches[j++] = i++;
    else if (common[at(i + 1, j)] >= common[at(i, j + 1)]) i++;
    else j++;
  }
  return matches;
}

function markChanges(before, after) {
  const matches = matchRows(before, after), rows = [];
  let next = 0;
  const removeUpTo = end => {
    for (; next < end; next++)
      rows.push({text: before[next].text, line: 0, margin: '\u2212', change: 'removed'});
  };
  const nextMatches = Array.from(matches).concat(before.length);
  for (let i = after.length - 1; i >= 0; i--) if (matches[i] < 0) nextMatches[i] = nextMatches[i + 1];
  after.forEach((row, i) => {
    removeUpTo(nextMatches[i]);
    if (matches[i] >= 0) next++;
    rows.push(matches[i] >= 0 ? row : {...row, margin: `+ ${row.margin}`, change: 'added'});
  });
  removeUpTo(before.length);
  return rows;
}

// ---- The rows of the panes.

function sourceRows() {
  let isInComment = false;
  const rows = data.source.map((text, index) => {
    const close = text.indexOf('*/');
    const commentEnd = !isInComment ? 0 : close < 0 ? text.length : close + 2;
    if (!isInComment || close >= 0) {
      const last = text.includes('/*') && tokenise(text, SOURCE_TOKENS, commentEnd).pop();
      isInComment = last && last.start >= commentEnd && /^\/\*(?!.*\*\/$)/.test(last.text);
    }
    return {text, commentEnd, line: index + 1, margin: index + 1, remarks: []};
  });
  for (const remark of data.remarks) {
    const shown = rows[remark.line - 1]?.remarks;
    if (shown?.every(other => other.text !== remark.text)) shown.push(remark);
  }
  return rows.at(-1).text ? rows : rows.slice(0, -1);
}

function partRows(part) {
  let block = 0;
  return part.rows ??= part.text.split('\n').map((text, index) => {
    // A block's label stands just above its first line.
    while (index >= part.blocks?.[block + 1] - 1) block++;
    return {text, part, block, line: part.origins[index], margin: part.origins[index] || ''};
  });
}

// A stage's parts by a key that lasts from stage to stage: a function's name, or for the lines in
// front of a function, that name and a mark.
function keyedParts(stage) {
  const parts = stage.parts.map(index => data.parts[index]);
  return new Map(parts.map((part, i) => [part.name ?? (i ? `^${parts[i + 1]?.name}` : '^'), part]));
}

function stageRows(index) {
  const now = keyedParts(stages[index]);
  if (index === 0 || !byId('show-changes').checked) return [...now.values()].flatMap(partRows);
  const old = keyedParts(stages[index - 1]);
  const kept = [...now].flatMap(([key, part]) => old.get(key) === part ? partRows(part) :
      markChanges(old.has(key) ? partRows(old.get(key)) : [], partRows(part)));
  const gone = [...old].filter(([key]) => !now.has(key)).flatMap(([, part]) => partRows(part));
  return kept.concat(markChanges(gone, []));
}

// ---- The state of the page.

let stageIndex = 0, litLine = 0, drawnPart = null;

function drawGraph(part) {
  if (!part?.name || part === drawnPart) return;
  drawnPart = part;
  byId('function').textContent = part.name;
  const drawing = data.graphs[part.graph];
  if (drawing) {
    byId('graph').innerHTML = drawing;
    const picture = byId('graph').firstElementChild;
    picture.style.minWidth = `${picture.viewBox.baseVal.width * SMALLEST_GRAPH_SCALE}px`;
    for (const title of byId('graph').querySelectorAll('title')) title.remove();
  } else {
    byId('graph').textContent = part.graph < 0 ?
        'Too large to draw here. Try --emit=dot.' :
        'Install Graphviz and make the page again to see the graph.';
  }
}

const blockOf = node => Number(/block-(\d+)/.exec(node.getAttribute('class'))[1]);

// Lights a source line, its instructions and their blocks. `row` is where in the IR we are.
function light(line, row) {
  litLine = line;
  byId('lighting').textContent = !line ? '' :
      `.code .row[data-line="${line}"] {background: var(--lit); box-shadow: inset 3px 0 var(--lit-edge)}`;
  drawGraph(row?.part);
  const rows = line ? partRows(drawnPart).filter(other => other.line === line) : [row];
  const blocks = new Set(rows.map(other => other?.block));
  for (const node of byId('graph').querySelectorAll('.node'))
    node.classList.toggle('lit', blocks.has(blockOf(node)));
  byId('graph').querySelector('.lit')?.scrollIntoView({block: 'nearest', inline: 'nearest'});
}

function pointAtSource({line}) {
  const index = ir.rows.findIndex(row => row.line === line);
  ir.moveTo(index);
  ir.reveal(index);
  light(line, ir.rows[index]);
}

function pointAtIr(row) {
  source.moveTo(row.line - 1);
  source.reveal(row.line - 1);
  light(row.line, row);
}

const source = new Pane('source', SOURCE_TOKENS, pointAtSource);
const ir = new Pane('ir', IR_TOKENS, pointAtIr);

function showStage(index) {
  stageIndex = Math.max(0, Math.min(index, stages.length - 1));
  const stage = stages[stageIndex], buttons = byId('stages').children;
  for (const button of buttons) button.removeAttribute('aria-current');
  buttons[stageIndex].setAttribute('aria-current', 'step');
  buttons[stageIndex].scrollIntoView({block: 'nearest'});
  byId('summary').textContent = byId('summary').title = `after ${stage.name}: ${stage.summary}`;

  ir.show(stageRows(stageIndex));
  const changed = ir.rows.find(row => row.change && row.part?.name)?.part;
  const parts = keyedParts(stage);
  drawGraph(changed ?? parts.get(drawnPart?.name) ?? [...parts.values()].pop());
  ir.reveal(ir.rows.findIndex(row => row.change));
  if (litLine) pointAtSource({line: litLine});
}

function listStages() {
  const sizes = stages.map(
      stage => stage.parts.reduce((sum, index) => sum + data.parts[index].origins.length, 0));
  stages.forEach((stage, index) => {
    const growth = sizes[index] - sizes[index - 1];
    const sign = growth < 0 ? '\u2212' : growth > 0 ? '+' : '\u00b1';
    const note = index ? sign + Math.abs(growth) : `${sizes[0]} lines`;
    const button = byId('stages').appendChild(element('button', ''));
    button.append(element('span', 'title', stage.name), element('span', 'growth', note));
    button.title = stage.summary;
    button.addEventListener('click', () => showStage(index));
  });
  const changing = data.stages.filter(stage => stage.changed).length;
  const count = byId('pass-count');
  count.textContent = `${stages.length - 1} of ${data.stages.length - 1}`;
  count.title = 'Only the passes that changed the program are listed.';
  if (changing > stages.length) count.textContent = `${changing - stages.length} left out for size`;
}

function setDark(isDark) {
  document.documentElement.dataset.theme = isDark ? 'dark' : 'light';
}

function listen() {
  document.addEventListener('keydown', event => {
    const step = {ArrowLeft: -1, ArrowRight: 1}[event.key];
    if (!step || event.shiftKey || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    showStage(stageIndex + step);
  });
  byId('graph').addEventListener('click', event => {
    const node = event.target.closest('.node');
    if (!node) return;
    const index = ir.rows.findIndex(row => row.part === drawnPart && row.block === blockOf(node));
    ir.moveTo(index);
    ir.reveal(index);
    light(0, ir.rows[index]);
  });
  byId('show-changes').addEventListener('change', () => showStage(stageIndex));
  for (const kind of ['done', 'missed']) {
    const box = byId(`show-${kind}`);
    const apply = () => document.body.classList.toggle(`hides-${kind}`, !box.checked);
    box.addEventListener('change', apply);
    apply();
  }
  byId('theme').addEventListener(
      'click', () => setDark(document.documentElement.dataset.theme !== 'dark'));
}

document.title = `${data.file} - sysyc`;
byId('file').textContent = data.file;
setDark(matchMedia('(prefers-color-scheme: dark)').matches);
source.show(sourceRows());
listStages();
showStage(0);
listen();
byId('source').focus({focusVisible: false});
