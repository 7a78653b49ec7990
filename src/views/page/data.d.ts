// What src/views/page_data.c writes, and what the scripts pass to one another. Lines count from 1,
// and 0 stands for none.

export interface PageData {
  file: string;
  isUtf8: boolean;
  source: string[];
  /** As --emit=tokens and --emit=ast print them. A large source has neither. */
  tokens?: string;
  tree?: string;
  stages: StageData[];
  parts: Part[];
  remarks: Remark[];
  graphs: Graph[];
}

/** The module after lowering, or after a pass. */
export interface StageData {
  name: string;
  summary: string;
  changed: boolean;
  /** Indices into `parts`. None if the pass changed nothing, or the page was full. */
  parts: number[];
}

/** A function's LLVM text, or the text between two functions. Only the first has a name. */
export interface Part {
  text: string;
  /** The source line of each line. */
  origins: number[];
  name?: string;
  /** An index into `graphs`, or -1 for a function that is too large. */
  graph?: number;
  /** Where each block's first instruction is among the lines, from 0. */
  blocks?: number[];
}

export interface Remark {
  line: number;
  pass: string;
  done: boolean;
  text: string;
}

export type Drawing = { svg: string } | { problem: string };
export type Graph = Drawing | { dot: string };

/** The program as it was lowered, a pass whose work a reader can see, or the result. */
export interface Stage {
  name: string;
  /** The name, and which of that pass's runs this is. */
  id: string;
  summary: string;
  pieces: Piece[];
  /** The first and the last stage are compared with nothing, and add all of their lines. */
  isWhole: boolean;
  added: number;
  removed: number;
}

/** A part beside what it was before the pass. If they differ, either may be missing. */
export interface Piece {
  before?: Part;
  after?: Part;
  /** For each line of `after`, its index in `before` or -1. Only for parts that differ. */
  matches?: Int32Array;
}

export interface Row {
  text: string;
  line: number;
  margin: string;
  change?: 'added' | 'removed';
  /** The function and block of a line of IR that is not removed. */
  part?: Part;
  block?: number;
  /** How much of a source line lies in a comment that began on an earlier one. */
  commentEnd?: number;
  remarks?: Remark[];
}

/** The first and the last of some rows, from 0. */
export type Range = [number, number];

export type Gesture = 'hover' | 'click' | 'key';

/** The source as the viewer drives it: a listing in --emit=html, an editor in the playground. */
export interface SourceView {
  light(lines: Set<number>): void;
  reveal(line: number): void;
  showRemarks(remarks: Remark[]): void;
}
