// Colouring by regular expressions. The name of the group that matches is the class.
import { element } from './dom.js';

const LONGEST_COLOURED_LINE = 2000;

/** @param {...RegExp} tokens */
function anyOf(...tokens) {
  return new RegExp(tokens.map((token) => token.source).join('|'), 'g');
}

export const SOURCE_TYPES = 'int float char void';
export const SOURCE_KEYWORDS =
  'const static if else while do for switch case default break continue return';

export const SOURCE_COLOURS = anyOf(
  /(?<comment>\/\/.*|\/\*.*?(?:\*\/|$))/,
  /(?<string>"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])')/,
  new RegExp(`\\b(?<type>${SOURCE_TYPES.replaceAll(' ', '|')})\\b`),
  new RegExp(`\\b(?<keyword>${SOURCE_KEYWORDS.replaceAll(' ', '|')})\\b`),
  /\b(?<name>[A-Za-z_]\w*(?=\s*\())/,
  /\b(?<number>\d[\w.]*)/,
);

export const IR_COLOURS = anyOf(
  /(?<string>"[^"]*")|(?<comment>;.*)|(?<label>^[\w.]+:)|(?<name>@[\w.$]+)|(?<value>[%!#][\w.]+)/,
  /(?<keyword>(?<=^\s*|= )[a-z]+\b)/,
  /\b(?<type>i\d+|float|double|void|label)\b/,
  /(?<number>-?\b\d[\w.+]*)/,
);

export const TOKEN_COLOURS = anyOf(
  /(?<place>^\d+:\d+\t\w+)/,
  /(?<=\tkeyword\t)(?<keyword>.+)|(?<=\tname\t)(?<name>.+)/,
  /(?<=\t(?:integer|float)\t)(?<number>.+)|(?<=\tstring\t)(?<string>.+)/,
);

export const TREE_COLOURS = anyOf(
  /(?<string>"(?:\\.|[^"\\])*")|(?<place>(?:declared )?<\d+:\d+>)/,
  /(?<=^[ a-z:]*)(?<keyword>[A-Z]\w+)/,
  /\b(?<type>int|float|char|void)\b/,
  /(?<number>-?\b\d[\w.+]*)/,
);

/**
 * @param {string} text
 * @param {RegExp} colours
 * @param {number} commentEnd
 */
function tokenise(text, colours, commentEnd) {
  const tokens = commentEnd ? [{ kind: 'comment', start: 0, text: text.slice(0, commentEnd) }] : [];
  if (text.length > LONGEST_COLOURED_LINE) return tokens;
  for (const match of text.slice(commentEnd).matchAll(colours)) {
    const groups = match.groups ?? {};
    const kind = Object.keys(groups).find((name) => groups[name] !== undefined) ?? '';
    if (kind !== 'value') tokens.push({ kind, start: commentEnd + match.index, text: match[0] });
  }
  return tokens;
}

/**
 * @param {import('./data.js').Row} row
 * @param {RegExp} colours
 */
export function colouredText({ text, commentEnd = 0 }, colours) {
  const node = element('span', 'text');
  let done = 0;
  for (const token of tokenise(text, colours, commentEnd)) {
    node.append(text.slice(done, token.start), element('span', token.kind, token.text));
    done = token.start + token.text.length;
  }
  node.append(text.slice(done));
  return node;
}

/**
 * The `commentEnd` of each line of a source.
 * @param {string[]} lines
 */
export function commentEnds(lines) {
  let isInComment = false;
  return lines.map((text) => {
    const close = text.indexOf('*/');
    if (isInComment && close < 0) return text.length;
    const end = isInComment ? close + 2 : 0;
    const last = text.includes('/*') ? tokenise(text, SOURCE_COLOURS, end).pop() : undefined;
    isInComment = last !== undefined && last.start >= end && /^\/\*(?!.*\*\/$)/.test(last.text);
    return end;
  });
}
