// The source in --emit=html, where it is only read.
import { commentEnds, SOURCE_COLOURS } from './colour.js';
import { byId } from './dom.js';
import { Pane } from './pane.js';

/** @import { Gesture, Remark, Row, SourceView } from './data.js' */

/** @implements {SourceView} */
export class Listing {
  /** @type {Row[]} */
  #rows;
  #pane;

  /**
   * @param {string[]} lines
   * @param {(line: number, gesture: Gesture) => boolean} onPoint says whether the line was taken
   */
  constructor(lines, onPoint) {
    const ends = commentEnds(lines);
    this.#rows = lines.map((text, index) => {
      return { text, line: index + 1, margin: `${index + 1}`, commentEnd: ends[index] };
    });
    if (!lines.at(-1)) this.#rows.pop();
    this.#pane = new Pane(byId('source'), (index, gesture) => {
      if (onPoint(index + 1, gesture)) this.#pane.moveTo(index);
    });
  }

  /** @param {Set<number>} lines */
  light(lines) {
    this.#pane.light((row) => lines.has(row.line));
  }

  /** @param {number} line */
  reveal(line) {
    if (line > this.#rows.length) return;
    this.#pane.moveTo(line - 1);
    this.#pane.reveal([line - 1, line - 1]);
  }

  /** @param {Remark[]} remarks */
  showRemarks(remarks) {
    const rows = [...this.#rows];
    for (const remark of remarks) {
      const row = rows[remark.line - 1];
      if (row) rows[remark.line - 1] = { ...row, remarks: [...(row.remarks ?? []), remark] };
    }
    const { cursor } = this.#pane;
    this.#pane.show(rows, SOURCE_COLOURS);
    if (cursor >= 0) this.reveal(cursor + 1);
  }
}
