// Ties the panes together. One thing is chosen at a time, a source line or a block, and each pane
// lights its share of it. Pointing chooses until a click or a key pins the choice.
import { IR_COLOURS, TOKEN_COLOURS, TREE_COLOURS } from './colour.js';
import { startDividers } from './dividers.js';
import { bindKeys, byId, clamp, element, inputById, targetOf } from './dom.js';
import { GraphView } from './graph.js';
import { Pane } from './pane.js';
import { PassList } from './pass_list.js';
import { busiestRuns, findRuns, placedRows, stageRows } from './rows.js';
import { loadSettings } from './settings.js';
import { Stepper } from './stepper.js';

/** @import { Drawing, Gesture, PageData, Part, Range, Row, SourceView, Stage } from './data.js' */

/** @typedef {{ line: number, part?: Part, block?: number }} Choice the line is 0 for a block */

export class Viewer {
  settings = loadSettings();
  /** @type {PageData | undefined} */
  #data;
  /** @type {{ tokens?: string, tree?: string }} */
  #texts = { tokens: '', tree: '' };
  /** @type {Stage[]} */
  #stages = [];
  #stageIndex = 0;
  /** @type {Part[]} those of the stage */
  #functions = [];
  /** @type {Choice} */
  #choice = { line: this.settings.line };
  #isPinned = this.settings.line > 0;

  #source;
  #output = new Pane(byId('output'), (index, gesture) => this.#pointAtRow(index, gesture));
  #passes = new PassList((index) => this.#chooseStage(index));
  #changes = new Stepper('changes', (run) => this.#goTo(run));
  #places = new Stepper('places', (run) => this.#goTo(run));
  #graph;

  /**
   * @param {SourceView} source
   * @param {(dot: string) => Drawing | Promise<Drawing>} [drawDot] for graphs that are not drawn yet
   */
  constructor(source, drawDot) {
    this.#source = source;
    this.#graph = new GraphView(
      (part) => {
        const graph = this.#data?.graphs[part.graph ?? -1];
        if (graph && !('dot' in graph)) return graph;
        if (graph && drawDot) return drawDot(graph.dot);
        return {
          problem: `With ${part.blocks?.length} blocks, this function is too large to draw.`,
        };
      },
      (block, gesture) => this.#pointAtBlock(block, gesture),
      (name) => this.#chooseFunction(name),
    );
    startDividers(this.settings);
    this.#listenToSwitches();
    this.#listenToTabs();
    byId('pin').addEventListener('click', () => this.#pin(false));
    bindKeys(document.body, {
      '[': () => this.#chooseStage(this.#stageIndex - 1),
      ']': () => this.#chooseStage(this.#stageIndex + 1),
      n: () => this.#changes.step(1),
      p: () => this.#changes.step(-1),
      '.': () => this.#places.step(1),
      ',': () => this.#places.step(-1),
    });
    document.addEventListener('keydown', (event) => event.key === 'Escape' && this.#pin(false));
  }

  /**
   * Shows a program. After an edit, the reader keeps the pass, the function and the place.
   * @param {PageData} data
   * @param {Stage[]} stages
   */
  show(data, stages) {
    const isFirst = !this.#data;
    this.#data = data;
    this.#texts = data;
    this.#stages = stages;
    this.#passes.show(stages, data.stages.length - 1);
    byId('switches').hidden = data.stages.length === 1;
    this.#showRemarks();
    // An edit may take a pass's work away for a while. It stays chosen, and the last one stands in.
    const index = stages.findIndex((stage) => stage.id === this.settings.stage);
    this.#showStage(index < 0 ? stages.length - 1 : index);
    if (isFirst && this.#choice.line) this.#source.reveal(this.#choice.line);
    if (!isFirst || !this.#goToChange()) this.#goToChoice();
  }

  /**
   * For a program with errors, which has tokens and nothing else. The rest stays as it was.
   * @param {string} tokens
   */
  showTokens(tokens) {
    this.#texts = { tokens, tree: this.#texts.tree ?? '' };
    if (this.settings.tab === 'tokens') this.#showRows();
  }

  /** Forgets the program, and with it the choice and the place. */
  clear() {
    this.#data = undefined;
    this.#stages = [];
    this.#graph.clear();
    this.widenGraph(false);
    this.settings.stage = '';
    byId('passes').hidden = byId('switches').hidden = true;
    this.#texts = { tokens: '', tree: '' };
    this.#choice = { line: 0 };
    this.#pin(false);
    this.#showRows();
    this.#output.view.scrollTo(0, 0);
  }

  /**
   * @param {number} line
   * @param {Gesture} gesture
   * @returns {boolean} whether the line is now the choice
   */
  pointAtLine(line, gesture) {
    const isRepeat = line === this.#choice.line;
    if (isRepeat && (gesture === 'hover' || (gesture === 'key' && this.#isPinned))) return true;
    if (!this.#choose({ line }, gesture, isRepeat)) return false;
    this.#goToChoice();
    return true;
  }

  /** @param {boolean} [isWide] whether the graph takes the source's room; by default, it switches */
  widenGraph(isWide) {
    byId('widen').ariaPressed = `${document.body.classList.toggle('wide-graph', isWide)}`;
  }

  // ---- Choosing.

  /**
   * @param {Choice} choice
   * @param {Gesture} gesture
   * @param {boolean} isRepeat a second click lets go
   */
  #choose(choice, gesture, isRepeat) {
    if (gesture === 'hover' && this.#isPinned) return false;
    this.#choice = choice;
    this.#pin(gesture === 'key' || (gesture === 'click' && !(isRepeat && this.#isPinned)));
    this.#light();
    return true;
  }

  /** @param {boolean} isPinned */
  #pin(isPinned) {
    const { line, part } = this.#choice;
    this.#isPinned = isPinned && Boolean(line || part);
    this.settings.line = this.#isPinned ? line : 0;
    byId('pin').hidden = !this.#isPinned;
    byId('pin').textContent = line ? `Line ${line} pinned` : 'Block pinned';
  }

  /**
   * @param {number} index
   * @param {Gesture} gesture
   */
  #pointAtRow(index, gesture) {
    const isRepeat = index === this.#output.cursor;
    if (gesture === 'hover' && isRepeat) return;
    const { line, part, block } = this.#output.rows[index];
    const choice = line || block === undefined ? { line } : { line, part, block };
    if (!this.#choose(choice, gesture, isRepeat)) return;
    this.#places.moveTo(
      Math.max(
        0,
        this.#places.runs.findIndex(([, last]) => last >= index),
      ),
    );
    this.#moveCursor(index);
    if (line) this.#source.reveal(line);
  }

  /**
   * @param {number} block
   * @param {Gesture} gesture
   */
  #pointAtBlock(block, gesture) {
    const { part } = this.#graph;
    const isRepeat = part === this.#choice.part && block === this.#choice.block;
    if (this.settings.tab === 'tokens' || this.settings.tab === 'tree') this.chooseTab('ir');
    this.#choose({ line: 0, part, block }, gesture, isRepeat);
    this.#goToChoice();
    const line = this.#output.rows.find((row) => row.line && this.#isLit(row))?.line;
    if (line) this.#source.reveal(line);
  }

  /** @param {string} name */
  #chooseFunction(name) {
    const part = this.#functions.find((each) => each.name === name);
    if (part) this.#graph.show(part);
    const runs = findRuns(this.#output.rows, (row) => row.part === part);
    if (runs.length) this.#goTo([runs[0][0], runs[runs.length - 1][1]]);
  }

  /** @param {number} index */
  #chooseStage(index) {
    if (!this.#stages.length) return;
    if (this.settings.tab !== 'graph') this.settings.tab = 'ir';
    this.#showStage(clamp(index, 0, this.#stages.length - 1));
    this.settings.stage = this.#stages[this.#stageIndex].id;
    if (!this.#goToChange()) this.#goToChoice();
  }

  /** @param {string} tab */
  chooseTab(tab) {
    this.settings.tab = tab;
    this.#showRows();
    this.#output.view.scrollTo(0, 0);
    this.#goToChoice() || this.#goToChange();
  }

  // ---- Lighting and scrolling.

  /** @param {Row} row */
  #isLit(row) {
    const { line, part, block } = this.#choice;
    return part ? row.part === part && row.block === block : line > 0 && row.line === line;
  }

  #light() {
    const { rows } = this.#output;
    const { line, part } = this.#choice;
    this.#output.light((row) => this.#isLit(row));
    const runs = findRuns(rows, (row) => this.#isLit(row));
    this.#places.show('Place', runs, rows.length);
    byId('places').hidden = runs.length < 2;
    const lit = runs.flatMap(([first, last]) => rows.slice(first, last + 1));
    this.#source.light(new Set(part ? lit.map((row) => row.line) : [line]));
    this.#lightGraph();
  }

  /** @param {number} [cursor] a block */
  #lightGraph(cursor) {
    const rows = this.#output.rows.filter(
      (row) => row.part === this.#graph.part && this.#isLit(row),
    );
    this.#graph.light(new Set(rows.map((row) => row.block)), cursor);
  }

  /** @param {number} index of a row. The graph follows it, or the next row that is not removed. */
  #moveCursor(index) {
    this.#output.moveTo(index);
    const { rows } = this.#output;
    const row = rows.find((each, at) => at >= index && each.part);
    if (row?.part?.name) this.#graph.show(row.part);
    this.#lightGraph(row?.block);
  }

  /** @param {Range} range */
  #goTo(range) {
    this.#output.reveal(range);
    this.#moveCursor(range[0]);
  }

  #goToChoice() {
    const { runs } = this.#places;
    if (!runs.length) return false;
    const [first, last] = busiestRuns(this.#output.rows, runs, this.#output.height - 1);
    this.#places.moveTo(first);
    this.#goTo([runs[first][0], runs[last][1]]);
    return true;
  }

  /** To the first change of the chosen line, or else of any. */
  #goToChange() {
    const { runs } = this.#changes;
    if (!runs.length) return false;
    const own = this.#output.rows.findIndex((row) => row.change && this.#isLit(row));
    const position = runs.findIndex(([, last]) => last >= own);
    const [first, last] = runs[position];
    this.#changes.moveTo(position);
    this.#goTo([own - first < this.#output.height / 2 ? first : own, last]);
    return true;
  }

  // ---- Filling the panes.

  /** @param {number} index */
  #showStage(index) {
    this.#stageIndex = index;
    this.#passes.select(index);
    const { name, summary, pieces } = this.#stages[index];
    byId('summary').replaceChildren(element('b', '', name), ` ${summary}`);
    this.#functions = pieces.flatMap(({ after }) => (after?.name ? [after] : []));
    this.#graph.list(this.#functions);
    const named = (/** @type {string | undefined} */ wanted) =>
      this.#functions.find((part) => part.name === wanted);
    this.#graph.show(named(this.#graph.part?.name) ?? named('main') ?? this.#functions[0]);
    // A block does not outlast its stage.
    if (this.#choice.part) {
      this.#choice = { line: 0 };
      this.#pin(false);
    }
    this.#showRows();
  }

  #showRows() {
    const { tab, changes } = this.settings;
    document.body.dataset.tab = tab;
    for (const each of byId('tabs').querySelectorAll('button')) {
      each.setAttribute('aria-selected', `${each.value === tab}`);
      each.tabIndex = each.value === tab ? 0 : -1;
    }
    if (tab === 'tokens' || tab === 'tree') {
      const option = tab === 'tree' ? '--emit=ast' : '--emit=tokens';
      const text = this.#texts[tab] ?? `This source is too large to show so. Use sysyc ${option}.`;
      this.#output.show(placedRows(text), tab === 'tree' ? TREE_COLOURS : TOKEN_COLOURS);
    } else {
      const stage = this.#stages[this.#stageIndex];
      this.#output.show(stage ? stageRows(stage, changes && !stage.isWhole) : [], IR_COLOURS);
    }
    const { rows } = this.#output;
    this.#changes.show(
      'Change',
      findRuns(rows, (row) => row.change),
      rows.length,
    );
    this.#light();
  }

  #showRemarks() {
    const said = new Set();
    const remarks = this.#data?.remarks.filter(({ line, done, text }) => {
      const isNew = !said.has(`${line} ${text}`);
      said.add(`${line} ${text}`);
      return isNew && this.settings[done ? 'done' : 'missed'];
    });
    this.#source.showRemarks(remarks ?? []);
  }

  // ---- The controls.

  #listenToSwitches() {
    for (const name of /** @type {const} */ (['changes', 'done', 'missed'])) {
      const box = inputById(`show-${name}`);
      box.checked = this.settings[name];
      box.addEventListener('change', () => {
        this.settings[name] = box.checked;
        if (name === 'changes') this.#chooseStage(this.#stageIndex);
        else this.#showRemarks();
      });
    }
    byId('widen').addEventListener('click', () => this.widenGraph());
  }

  #listenToTabs() {
    const tabs = [...byId('tabs').querySelectorAll('button')];
    const choose = (/** @type {Element | null} */ tab) => {
      if (!(tab instanceof HTMLButtonElement)) return;
      this.chooseTab(tab.value);
      tab.focus();
    };
    const move = (/** @type {number} */ distance) => {
      const shown = tabs.filter((tab) => tab.offsetParent);
      const position = shown.findIndex((tab) => tab.value === this.settings.tab);
      choose(shown[(position + distance + shown.length) % shown.length]);
    };
    byId('tabs').addEventListener('click', (event) => choose(targetOf(event, 'button')));
    bindKeys(byId('tabs'), { ArrowLeft: () => move(-1), ArrowRight: () => move(1) });
    // What has a pane of its own on a wide page has a tab only on a narrow one.
    const keepTabInSight = () => {
      const isGone = !tabs.some((tab) => tab.value === this.settings.tab && tab.offsetParent);
      if (isGone) this.chooseTab('ir');
    };
    addEventListener('resize', keepTabInSight);
    keepTabInSight();
    this.#showRows();
  }
}
