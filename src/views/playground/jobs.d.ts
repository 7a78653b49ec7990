// What the page asks of compiler_worker.ts, and what it gets back.
import type { PageData, Stage } from '../page/data.js';
import type { Program } from './program.js';

/** Columns count bytes. */
export interface Position {
  line: number;
  column: number;
}

export interface Span {
  begin: Position;
  end: Position;
}

/** As docs/diagnostics.md describes it. */
export interface Message extends Position, Span {
  severity: 'error' | 'warning';
  name: string;
  message: string;
  fix?: Span & { text: string };
  notes: { message: string; line?: number }[];
}

export interface LineCount {
  times: number;
  instructions: number;
}

/** The place is where the run ended. */
export interface Report extends Position {
  ending: 'return' | 'fault' | 'stop' | 'memory';
  status: number;
  counts: (LineCount | null)[];
}

export interface Run {
  /** Missing if the program has errors. */
  report?: Report;
  errors: string;
  isFlood: boolean;
  seconds: number;
}

/** A program with errors has only its tokens. */
export type Analysis = { messages: Message[] } & (
  | { data: PageData; stages: Stage[] }
  | { tokens: string }
);

export interface CompilerJobs {
  describe(): Promise<{ version: string; dialects: string[] }>;
  analyse(program: Program): Promise<Analysis>;
  /** The LLVM text, or null if the program has errors. */
  compile(program: Program): Promise<Blob | null>;
  /** What the program prints comes as progress. */
  run(program: Program, seconds: number): Promise<Run>;
}

export interface GraphvizJobs {
  draw(dot: string): Promise<string>;
}
