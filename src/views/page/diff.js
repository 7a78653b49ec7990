// Which lines of LLVM text a pass has left as they were.
//
// One new value or block renumbers all that follow it, which is no change. So lines are first paired
// by their shape, which leaves the numbers out. A pair is then parted again if an operand has come
// to mean another value.

/** @import { Part } from './data.js' */

/**
 * @typedef {object} Outline
 * @property {Int32Array[]} keys hashes of each line: of its shape, and then of more and more context
 * @property {number[][]} operands the lines that define each line's operands, or -1
 */

/** @typedef {{ oldStart: number, oldEnd: number, newStart: number, newEnd: number }} Stretch */

const LARGEST_TABLE = 1 << 16;
const LOCAL_NAME = /%[\w.]+/g;
const DEFINITION = /^\s*(%[\w.]+) = |^([\w.]+):/;

/** @type {WeakMap<Part, Outline>} */
const outlines = new WeakMap();

/**
 * @param {number} hash
 * @param {number} word
 */
function stir(hash, word) {
  const product = Math.imul(hash ^ word, 0x9e3779b1);
  return product ^ (product >>> 15);
}

/** @param {string} text */
function hashOfShape(text) {
  const shape = text
    .replace(/^[\w.]+:|%[\w.]+/g, (name) => name.replace(/\.?\b\d+\b/g, ''))
    .replace(/([!#])\d+/g, '$1');
  let hash = 1;
  for (let i = 0; i < shape.length; i++) hash = stir(hash, shape.charCodeAt(i));
  return hash;
}

/** @param {string[]} lines */
function findOperands(lines) {
  /** @type {Map<string, number>} */
  const definitions = new Map();
  const uses = lines.map((text, index) => {
    const [defined = '', value, label] = DEFINITION.exec(text) ?? [];
    if (defined) definitions.set(value ?? `%${label}`, index);
    return text.slice(defined.length).match(LOCAL_NAME) ?? [];
  });
  return uses.map((names) => names.map((name) => definitions.get(name) ?? -1));
}

/**
 * @param {Part} part
 * @returns {Outline}
 */
function outlineOf(part) {
  const known = outlines.get(part);
  if (known) return known;
  const lines = part.text.split('\n');
  const operands = findOperands(lines);
  const shapes = Int32Array.from(lines, hashOfShape);
  // A label has no source line, and takes that of its first instruction.
  const placed = shapes.map((shape, i) => stir(shape, part.origins[i] || part.origins[i + 1] || 0));
  /** @param {Int32Array} keys */
  const withOperands = (keys) =>
    keys.map((key, i) => operands[i].reduce((hash, line) => stir(hash, keys[line] ?? 0), key));
  const near = withOperands(placed);
  const outline = { keys: [shapes, placed, near, withOperands(near)], operands };
  outlines.set(part, outline);
  return outline;
}

/**
 * The longest selection of pairs whose second numbers rise.
 * @param {[number, number][]} pairs
 */
function longestRise(pairs) {
  /** @type {number[]} for each length, the pair that ends the lowest such selection */
  const ends = [];
  const previous = pairs.map(([, value], index) => {
    let [low, high] = [0, ends.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (pairs[ends[middle]][1] < value) low = middle + 1;
      else high = middle;
    }
    ends[low] = index;
    return ends[low - 1] ?? -1;
  });
  const rise = [];
  for (let index = ends.at(-1) ?? -1; index >= 0; index = previous[index]) rise.push(pairs[index]);
  return rise.reverse();
}

/**
 * The line of each key, or -1 for a key that comes twice.
 * @param {Int32Array} keys
 * @param {number} start
 * @param {number} end
 */
function placesOfKeys(keys, start, end) {
  /** @type {Map<number, number>} */
  const places = new Map();
  for (let i = start; i < end; i++) places.set(keys[i], places.has(keys[i]) ? -1 : i);
  return places;
}

class Pairing {
  /**
   * @param {Outline} before
   * @param {Outline} after
   */
  constructor(before, after) {
    this.before = before;
    this.after = after;
    this.matches = new Int32Array(after.operands.length).fill(-1);
  }

  /**
   * On how many of their keys two lines agree.
   * @param {number} old
   * @param {number} now
   */
  likeness(old, now) {
    const { keys } = this.after;
    let level = 0;
    while (level < keys.length && this.before.keys[level][old] === keys[level][now]) level++;
    return level;
  }

  /**
   * @param {number} old
   * @param {number} now
   */
  areTwins(old, now) {
    return this.likeness(old, now) === this.after.keys.length;
  }

  /** @param {Stretch} stretch */
  pair({ oldStart, oldEnd, newStart, newEnd }) {
    while (oldStart < oldEnd && newStart < newEnd && this.areTwins(oldStart, newStart))
      this.matches[newStart++] = oldStart++;
    while (oldStart < oldEnd && newStart < newEnd && this.areTwins(oldEnd - 1, newEnd - 1))
      this.matches[--newEnd] = --oldEnd;
    const size = (oldEnd - oldStart) * (newEnd - newStart);
    if (size > LARGEST_TABLE) this.pairInPieces({ oldStart, oldEnd, newStart, newEnd });
    else if (size) this.pairByTable({ oldStart, oldEnd, newStart, newEnd });
  }

  /**
   * A longest common subsequence, in which a pair counts more the more alike it is.
   * @param {Stretch} stretch
   */
  pairByTable({ oldStart, oldEnd, newStart, newEnd }) {
    const width = newEnd - newStart + 1;
    const scores = new Int32Array((oldEnd - oldStart + 1) * width);
    /** @type {(old: number, now: number) => number} */
    const at = (old, now) => (old - oldStart) * width + now - newStart;
    for (let old = oldEnd - 1; old >= oldStart; old--) {
      for (let now = newEnd - 1; now >= newStart; now--) {
        const here = at(old, now);
        const paired = scores[here + width + 1] + this.likeness(old, now);
        scores[here] = Math.max(paired, scores[here + width], scores[here + 1]);
      }
    }
    for (let old = oldStart, now = newStart; old < oldEnd && now < newEnd;) {
      const [here, likeness] = [at(old, now), this.likeness(old, now)];
      if (likeness && scores[here] === scores[here + width + 1] + likeness)
        this.matches[now++] = old++;
      else if (scores[here] === scores[here + width]) old++;
      else now++;
    }
  }

  /**
   * Where to cut: at lines that come once on each side, as in patience diff, or else in the middle.
   * @param {Stretch} stretch
   * @returns {[number, number][]}
   */
  findCuts({ oldStart, oldEnd, newStart, newEnd }) {
    for (let level = this.after.keys.length - 1; level >= 0; level--) {
      const newPlaces = placesOfKeys(this.after.keys[level], newStart, newEnd);
      /** @type {[number, number][]} */
      const pairs = [];
      for (const [key, old] of placesOfKeys(this.before.keys[level], oldStart, oldEnd)) {
        const now = newPlaces.get(key) ?? -1;
        if (old >= 0 && now >= 0) pairs.push([old, now]);
      }
      if (pairs.length) return longestRise(pairs);
    }
    return [[(oldStart + oldEnd) >> 1, (newStart + newEnd) >> 1]];
  }

  /** @param {Stretch} stretch */
  pairInPieces(stretch) {
    let { oldStart, newStart } = stretch;
    for (const [old, now] of this.findCuts(stretch)) {
      this.pair({ oldStart, oldEnd: old, newStart, newEnd: now });
      if (this.likeness(old, now)) this.matches[now] = old;
      [oldStart, newStart] = [old + 1, now + 1];
    }
    this.pair({ ...stretch, oldStart, newStart });
  }

  /** The pairs whose operands are paired too. A value that was rewritten or moved is the same one. */
  withSameOperands() {
    const paired = new Set(this.matches);
    /** @type {(old: number, now: number) => boolean} */
    const isSameValue = (old, now) =>
      old < 0 || now < 0
        ? old === now
        : this.matches[now] === old ||
          (this.matches[now] < 0 && !paired.has(old)) ||
          this.areTwins(old, now);
    return this.matches.map((old, now) => {
      const isKept = this.before.operands[old]?.every((operand, i) =>
        isSameValue(operand, this.after.operands[now][i]),
      );
      return isKept ? old : -1;
    });
  }
}

/**
 * For each line of `after`, the index of the same line in `before`, or -1. The indices rise.
 * @param {Part} before
 * @param {Part} after
 */
export function matchLines(before, after) {
  const pairing = new Pairing(outlineOf(before), outlineOf(after));
  const [oldEnd, newEnd] = [before.origins.length, after.origins.length];
  pairing.pair({ oldStart: 0, oldEnd, newStart: 0, newEnd });
  return pairing.withSameOperands();
}
