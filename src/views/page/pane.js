// A scrolling list of rows, with a cursor. Rows get their elements in groups, as they come into
// view, so showing a long text takes no longer than showing a short one.
import { colouredText } from './colour.js';
import { bindKeys, clamp, element, listKeys, targetOf } from './dom.js';

/** @import { Gesture, Range, Remark, Row } from './data.js' */

const ROW_HEIGHT = 20; // as in page.css
const ROWS_IN_GROUP = 16;
// So many are built when the page is at rest, for the browser's search to find them.
const GROUPS_BUILT_AT_REST = 320;
const GROUPS_BUILT_AT_ONCE = 8;
const MILLISECONDS_TO_REST = 1500;

/** @param {Remark} remark */
export function remarkElement({ pass, done, text }) {
  const heading = element('b', '', done ? pass : `${pass} (missed)`);
  return element('div', done ? 'remark done' : 'remark missed', heading, text);
}

/**
 * @param {Row[]} rows
 * @param {number} number
 */
function rowsOfGroup(rows, number) {
  return rows.slice(number * ROWS_IN_GROUP, (number + 1) * ROWS_IN_GROUP);
}

/**
 * @param {Row[]} before
 * @param {Row[]} now
 */
function areAlike(before, now) {
  const looks = /** @type {const} */ (['text', 'margin', 'change', 'remarks']);
  return (
    before.length === now.length &&
    before.every((row, i) => looks.every((field) => row[field] === now[i][field]))
  );
}

export class Pane {
  /** @type {Row[]} */
  rows = [];
  cursor = -1;
  /** @type {HTMLElement[]} */
  #groups = [];
  /** @type {Map<number, HTMLElement>} the rows that are built */
  #nodes = new Map();
  #colours = /$^/g;
  /** @type {(row: Row) => boolean} */
  #isLit = () => false;
  #restTimer = 0;
  #content = element('div', 'rows');
  #observer;

  /**
   * @param {HTMLElement} view
   * @param {(index: number, gesture: Gesture) => void} onPoint
   */
  constructor(view, onPoint) {
    this.view = view;
    view.append(this.#content);
    this.#observer = new IntersectionObserver(
      (entries) => {
        for (const { isIntersecting, target } of entries)
          if (isIntersecting)
            this.#build(this.#groups.indexOf(/** @type {HTMLElement} */ (target)));
      },
      { root: view, rootMargin: '100px 0px' },
    );
    /** @type {(event: MouseEvent, gesture: Gesture) => void} */
    const point = (event, gesture) => {
      const index = targetOf(event, '.row')?.dataset.index;
      if (index) onPoint(Number(index), gesture);
    };
    // Scrolling under a still pointer is no choice of a line, so this is not mouseover.
    view.addEventListener('mousemove', (event) => point(event, 'hover'));
    view.addEventListener('click', (event) => point(event, 'click'));
    const move = (/** @type {number} */ distance) => {
      if (!this.rows.length) return;
      const from = this.cursor < 0 ? Math.ceil(view.scrollTop / ROW_HEIGHT) - 1 : this.cursor;
      const index = clamp(from + distance, 0, this.rows.length - 1);
      onPoint(index, 'key');
      this.#node(index).scrollIntoView({ block: 'nearest' });
    };
    bindKeys(view, listKeys(move));
  }

  /** How many rows fit. */
  get height() {
    return Math.max(1, Math.floor(this.view.clientHeight / ROW_HEIGHT));
  }

  /**
   * Keeps the scrolling position, and the groups in view that look the same: most edits change few.
   * @param {Row[]} rows
   * @param {RegExp} colours
   */
  show(rows, colours) {
    const top = Math.min(this.view.scrollTop / ROW_HEIGHT, rows.length - this.height);
    const inView = this.#groupsInView(top);
    const old = colours === this.#colours ? this.rows : [];
    this.#nodes.get(this.cursor)?.classList.remove('current');
    this.rows = rows;
    this.cursor = -1;
    this.#colours = colours;
    const count = Math.ceil(rows.length / ROWS_IN_GROUP);
    for (let number = 0; number < Math.max(count, this.#groups.length); number++) {
      this.#groups[number] ??= this.#content.appendChild(element('div', ''));
      const [before, now] = [old, rows].map((all) => rowsOfGroup(all, number));
      // Remarks take a height that only their elements can tell.
      const hasRemarks = number < GROUPS_BUILT_AT_REST && now.some((row) => row.remarks);
      const isWanted = inView.includes(number) || hasRemarks;
      if (!isWanted || !areAlike(before, now)) this.#empty(number, now.length);
      if (isWanted) this.#build(number);
    }
    for (const group of this.#groups.splice(count)) group.remove();
    clearTimeout(this.#restTimer);
    this.#restTimer = window.setTimeout(() => this.#buildAtRest(0), MILLISECONDS_TO_REST);
  }

  /** @param {(row: Row) => boolean} isLit */
  light(isLit) {
    this.#isLit = isLit;
    for (const [index, node] of this.#nodes) node.classList.toggle('lit', isLit(this.rows[index]));
  }

  /** @param {number} index */
  moveTo(index) {
    this.#nodes.get(this.cursor)?.classList.remove('current');
    this.cursor = index;
    this.#node(index).classList.add('current');
  }

  /**
   * Scrolls, unless the rows are in view. Of too many, it shows the first.
   * @param {Range} range
   */
  reveal([first, last]) {
    const nodes = [first, Math.min(last, first + this.height - 1)].map((index) =>
      this.#node(index),
    );
    const viewTop = this.view.getBoundingClientRect().top;
    const top = nodes[0].getBoundingClientRect().top - viewTop;
    const bottom = nodes[1].getBoundingClientRect().bottom - viewTop;
    if (top >= 0 && bottom <= this.view.clientHeight) return;
    const spare = Math.max(ROW_HEIGHT, (this.view.clientHeight - bottom + top) / 3);
    for (const group of this.#groupsInView(first - spare / ROW_HEIGHT)) this.#build(group);
    this.view.scrollTop += nodes[0].getBoundingClientRect().top - viewTop - spare;
  }

  /** @param {number} index */
  #node(index) {
    this.#build(Math.floor(index / ROWS_IN_GROUP));
    return /** @type {HTMLElement} */ (this.#nodes.get(index));
  }

  /** @param {number} top the row at the top of the view */
  #groupsInView(top) {
    const [first, last] = [top, Math.max(0, top) + this.height].map((row) =>
      Math.max(0, Math.floor(row / ROWS_IN_GROUP)),
    );
    return Array.from({ length: last - first + 1 }, (_, offset) => first + offset);
  }

  /**
   * @param {number} number of the group
   * @param {number} rowCount that it is to keep room for
   */
  #empty(number, rowCount) {
    const group = this.#groups[number];
    for (let i = 0; group.firstChild && i < ROWS_IN_GROUP; i++)
      this.#nodes.delete(number * ROWS_IN_GROUP + i);
    group.replaceChildren();
    group.style.minHeight = `${rowCount * ROW_HEIGHT}px`;
    if (rowCount) this.#observer.observe(group);
    else this.#observer.unobserve(group);
  }

  /** @param {number} group */
  #buildAtRest(group) {
    if (group >= Math.min(this.#groups.length, GROUPS_BUILT_AT_REST)) return;
    for (let i = 0; i < GROUPS_BUILT_AT_ONCE; i++) this.#build(group + i);
    this.#restTimer = window.setTimeout(() => this.#buildAtRest(group + GROUPS_BUILT_AT_ONCE), 20);
  }

  /** @param {number} number of the group */
  #build(number) {
    const group = this.#groups[number];
    if (!group || group.firstChild) return;
    this.#observer.unobserve(group);
    const first = number * ROWS_IN_GROUP;
    rowsOfGroup(this.rows, number).forEach((row, offset) => {
      const node = element('div', `row ${row.change ?? ''}`, colouredText(row, this.#colours));
      node.classList.toggle('lit', this.#isLit(row));
      node.dataset.index = `${first + offset}`;
      node.dataset.margin = row.margin;
      this.#nodes.set(first + offset, node);
      group.append(node, ...(row.remarks ?? []).map(remarkElement));
    });
  }
}
