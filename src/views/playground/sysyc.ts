// One call of sysyc as WebAssembly, on files in memory. wasi/main.c is the other side. Each call
// gets a new instance, so it starts as clean as a process does.
import {
  ConsoleStdout,
  File,
  type Inode,
  OpenFile,
  PreopenDirectory,
  WASI,
  WASIProcExit,
} from '@bjorn3/browser_wasi_shim';

export const SOURCE_FILE = 'program.sy';
const REPORT_FILE = 'report.json';

export interface Call {
  options: string[];
  source: string;
  input?: string;
  /** Takes standard output as it comes, which the result then lacks. */
  onOutput?(bytes: Uint8Array): void;
  /** Asked every few milliseconds while a program runs. */
  mayGoOn?(): boolean;
}

export interface Result {
  isDone: boolean;
  output: Uint8Array<ArrayBuffer>[];
  errors: string;
  report?: string;
}

export function textOf(chunks: Uint8Array[]): string {
  const decoder = new TextDecoder();
  return chunks.map((chunk) => decoder.decode(chunk, { stream: true })).join('') + decoder.decode();
}

/** Engines differ in what they throw for a full stack. */
function explain(error: unknown): Error {
  return /stack|recursion/i.test(String(error))
    ? new Error(
        "This program nests too deeply for the browser's stack. sysyc itself has no such trouble.",
      )
    : new Error(`sysyc has crashed (${error}). The program may be too large for a browser.`);
}

/** A worker's stack is too small for a sum of 4,000 terms. A promising call gets a larger one. */
function onLargerStack(start: () => void): () => unknown {
  const { promising } = WebAssembly as { promising?(call: () => void): () => Promise<void> };
  return promising?.(start) ?? start;
}

/** Returns the exit status. */
async function execute(instance: WebAssembly.Instance, wasi: WASI): Promise<number> {
  const exports = instance.exports as { memory: WebAssembly.Memory; _start(): void };
  wasi.initialize({ exports });
  try {
    await onLargerStack(exports._start)();
    return 0;
  } catch (error) {
    if (error instanceof WASIProcExit) return error.code;
    throw explain(error);
  }
}

export async function callSysyc(module: WebAssembly.Module, call: Call): Promise<Result> {
  const fileOf = (text: string) => new File(new TextEncoder().encode(text));
  const output: Uint8Array<ArrayBuffer>[] = [];
  const errors: Uint8Array[] = [];
  const files = new Map<string, Inode>([[SOURCE_FILE, fileOf(call.source)]]);
  const streams = [
    new OpenFile(fileOf(call.input ?? '')),
    new ConsoleStdout(call.onOutput ?? ((bytes) => output.push(bytes.slice()))),
    new ConsoleStdout((bytes) => errors.push(bytes.slice())),
    new PreopenDirectory('.', files),
  ];
  const wasi = new WASI(['sysyc', ...call.options, SOURCE_FILE], [], streams, { debug: false });
  const instance = new WebAssembly.Instance(module, {
    wasi_snapshot_preview1: wasi.wasiImport,
    playground: { mayGoOn: call.mayGoOn ?? (() => true) },
  });
  const status = await execute(instance, wasi);
  const report = files.get(REPORT_FILE);
  return {
    isDone: status === 0,
    output,
    errors: textOf(errors),
    report: report instanceof File ? textOf([report.data]) : undefined,
  };
}
