// The passes that a reader can see the work of, each set beside the stage before it.
import { matchLines } from './diff.js';

/** @import { PageData, Part, Piece, Stage } from './data.js' */

/**
 * A stage's parts by a key that lasts from stage to stage. The text before the first function holds
 * the globals, and that before any other is a blank line, which comes and goes with the function.
 * @param {Part[]} parts
 */
function keyParts(parts) {
  return new Map(parts.map((part, i) => [part.name ?? (i ? `^${parts[i + 1].name}` : '^'), part]));
}

/**
 * @param {Map<string, Part>} old
 * @param {Map<string, Part>} now
 * @returns {Piece[]} in order, with a part that is gone in the place that it had
 */
function lineUp(old, now) {
  /** @type {Map<string, Piece[]>} by the key of the next part that stays */
  const gone = new Map();
  let waiting = [];
  for (const [key, before] of old) {
    if (!now.has(key)) waiting.push({ before });
    else if (waiting.length) {
      gone.set(key, waiting);
      waiting = [];
    }
  }
  /** @type {Piece[]} */
  const pieces = [...now].flatMap(([key, after]) => {
    const before = old.get(key);
    const matches = before && before !== after ? matchLines(before, after) : undefined;
    return [...(gone.get(key) ?? []), { before, after, matches }];
  });
  return pieces.concat(waiting);
}

/**
 * Blank lines count for nothing.
 * @param {Part | undefined} part
 * @param {(index: number) => boolean} counts
 */
function countLines(part, counts) {
  return part?.text.split('\n').filter((text, index) => text && counts(index)).length ?? 0;
}

/** @param {Piece[]} pieces */
function countChanges(pieces) {
  let [added, removed] = [0, 0];
  for (const { before, after, matches } of pieces) {
    if (before === after) continue;
    const kept = matches ? countLines(after, (index) => matches[index] >= 0) : 0;
    added += countLines(after, () => true) - kept;
    removed += countLines(before, () => true) - kept;
  }
  return { added, removed };
}

/** @param {Map<string, Part>} parts */
function resultStage(parts) {
  const pieces = lineUp(new Map(), parts);
  const summary = 'the program as the last pass left it';
  return { name: 'result', id: 'result', summary, pieces, isWhole: true, ...countChanges(pieces) };
}

/**
 * @param {PageData} data
 * @returns {Stage[]}
 */
export function compareStages(data) {
  /** @type {Stage[]} */
  const stages = [];
  /** @type {Map<string, number>} */
  const runs = new Map();
  /** @type {Map<string, Part>} */
  let old = new Map();
  let leftOut = 0;
  for (const { name, summary, changed, parts } of data.stages) {
    runs.set(name, (runs.get(name) ?? 0) + 1);
    if (changed && !parts.length) leftOut++;
    if (!parts.length) continue;
    const now = keyParts(parts.map((index) => data.parts[index]));
    const pieces = lineUp(old, now);
    const stage = {
      name,
      id: `${name} ${runs.get(name)}`,
      summary,
      pieces,
      isWhole: !stages.length,
      ...countChanges(pieces),
    };
    if (leftOut) {
      stage.name = 'the rest';
      stage.summary = `${leftOut + 1} passes in one step, since the page had no room for each`;
    }
    if (stage.added || stage.removed) stages.push(stage);
    old = now;
  }
  return data.stages.length > 1 ? [...stages, resultStage(old)] : stages;
}
