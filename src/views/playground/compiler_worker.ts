// The worker that holds sysyc.
import { compareStages } from '../page/stages.js';
import type { Analysis, CompilerJobs, Run } from './jobs.js';
import type { Program } from './program.js';
import { reply, serve } from './serve.js';
import { type Call, callSysyc, textOf } from './sysyc.js';

const MOST_OUTPUT_BYTES = 1 << 20;
const MILLISECONDS_BETWEEN_REPORTS = 50;

function callFor({ text, dialect, level }: Program, ...options: string[]): Call {
  return { source: text, options: [`--std=${dialect}`, `-O${level}`, ...options] };
}

async function analyse(module: WebAssembly.Module, program: Program): Promise<Analysis> {
  const call = callFor(program, '--emit=html', '--error-format=json');
  const { isDone, output, errors } = await callSysyc(module, call);
  // Beside the messages, there may be a complaint of sysyc's own, such as a lack of memory.
  const complaint = /^sysyc: .*/m.exec(errors);
  if (complaint) throw new Error(complaint[0]);
  const messages = JSON.parse(errors);
  if (!isDone) {
    const tokens = await callSysyc(module, callFor(program, '--emit=tokens'));
    return { messages, tokens: textOf(tokens.output) };
  }
  const data = JSON.parse(textOf(output));
  return { messages, data, stages: compareStages(data) };
}

async function run(module: WebAssembly.Module, program: Program, limit: number): Promise<Run> {
  const decoder = new TextDecoder();
  const start = performance.now();
  let [room, unsent, lastSent] = [MOST_OUTPUT_BYTES, '', start];
  const send = () => {
    if (unsent) reply({ progress: unsent });
    [unsent, lastSent] = ['', performance.now()];
  };
  const { report, errors } = await callSysyc(module, {
    ...callFor(program, '-w', '--profile', ...(program.checks ? ['--sanitize'] : [])),
    input: program.input,
    onOutput(bytes) {
      if (room > 0) unsent += decoder.decode(bytes.subarray(0, room), { stream: true });
      room -= bytes.length;
    },
    mayGoOn() {
      if (performance.now() - lastSent > MILLISECONDS_BETWEEN_REPORTS) send();
      return room >= 0 && performance.now() - start < limit * 1000;
    },
  });
  unsent += decoder.decode();
  send();
  return {
    report: report && JSON.parse(report),
    errors: errors.slice(0, MOST_OUTPUT_BYTES),
    isFlood: room < 0,
    seconds: (performance.now() - start) / 1000,
  };
}

serve(
  (module: WebAssembly.Module): CompilerJobs => ({
    async describe() {
      const { output } = await callSysyc(module, { source: '', options: ['--version'] });
      return JSON.parse(textOf(output));
    },
    analyse: (program) => analyse(module, program),
    async compile(program) {
      const { isDone, output } = await callSysyc(module, callFor(program));
      return isDone ? new Blob(output) : null;
    },
    run: (program, limit) => run(module, program, limit),
  }),
);
