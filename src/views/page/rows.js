// The rows that the pane beside the source shows.

/** @import { Part, Piece, Range, Row, Stage } from './data.js' */

/**
 * @param {Part} part
 * @returns {Row[]}
 */
function partRows(part) {
  const starts = part.blocks ?? [];
  let block = -1;
  return part.text.split('\n').map((text, index) => {
    // A block's label stands just above its first instruction.
    while (index >= starts[block + 1] - 1) block++;
    const line = part.origins[index];
    const isInBlock = block >= 0 && text !== '' && text !== '}';
    return {
      text,
      line,
      margin: line ? `${line}` : '',
      part,
      block: isInBlock ? block : undefined,
    };
  });
}

/**
 * @param {Piece} piece
 * @returns {Row[]}
 */
function changedRows({ before, after, matches }) {
  const old = before ? partRows(before) : [];
  /** @type {Row[]} */
  const rows = [];
  let next = 0;
  /** @param {number} end */
  const removeUpTo = (end) => {
    for (; next < end; next++) {
      const { text, line, margin } = old[next];
      if (text || !after) rows.push({ text, line, margin, change: text ? 'removed' : undefined });
    }
  };
  const now = after ? partRows(after) : [];
  for (let index = 0, kept = 0; index < now.length; index++) {
    // What was removed comes before what took its place.
    for (kept = Math.max(kept, index); kept < now.length && (matches?.[kept] ?? -1) < 0;) kept++;
    removeUpTo(matches?.[kept] ?? old.length);
    if (kept === index) next++;
    else if (now[index].text) now[index].change = 'added';
    rows.push(now[index]);
  }
  removeUpTo(old.length);
  return rows;
}

/**
 * @param {Stage} stage
 * @param {boolean} showsChanges
 */
export function stageRows(stage, showsChanges) {
  return stage.pieces.flatMap((piece) => {
    if (showsChanges && piece.before !== piece.after) return changedRows(piece);
    return piece.after ? partRows(piece.after) : [];
  });
}

/**
 * The tokens or the tree, in which a line gives its place. One that does not is its parent's.
 * @param {string} text
 * @returns {Row[]}
 */
export function placedRows(text) {
  let line = 0;
  return text
    .trimEnd()
    .split('\n')
    .map((text) => {
      const place = /^(\d+):\d+\t|<(\d+):\d+>(?!.*")/.exec(text);
      if (place) line = Number(place[1] ?? place[2]);
      return { text, line, margin: '' };
    });
}

/**
 * The runs of rows that pass a test. A blank line does not end one.
 * @param {Row[]} rows
 * @param {(row: Row) => unknown} test
 */
export function findRuns(rows, test) {
  /** @type {Range[]} */
  const runs = [];
  let isInRun = false;
  rows.forEach((row, index) => {
    if (!row.text) return;
    const passes = Boolean(test(row));
    if (passes && isInRun) runs[runs.length - 1][1] = index;
    else if (passes) runs.push([index, index]);
    isInRun = passes;
  });
  return runs;
}

/**
 * Of a line's runs of rows, the neighbours that fit in a window and do most of its work. An alloca
 * does none, and stands far from the rest.
 * @param {Row[]} rows
 * @param {Range[]} runs at least one
 * @param {number} height of the window, in rows
 * @returns {Range} of the runs
 */
export function busiestRuns(rows, runs, height) {
  const work = runs.map(
    ([first, last]) =>
      rows.slice(first, last + 1).filter((row) => !row.text.includes('= alloca ')).length,
  );
  /** @type {Range} */
  let best = [0, 0];
  for (let first = 0, last = 0, sum = 0, most = 0; last < runs.length; last++) {
    sum += work[last];
    while (first < last && (runs[last][1] - runs[first][0] >= height || !work[first]))
      sum -= work[first++];
    if (sum > most) [best, most] = [[first, last], sum];
  }
  return best;
}
