// The Run button, and the pane with a run's output and its end.
import { button, byId, element } from '../page/dom.js';
import type { Helper } from './helper.js';
import type { CompilerJobs, LineCount, Message, Run } from './jobs.js';
import type { Program } from './program.js';

const USUAL_SECONDS = 10;
// Output is cut into pieces of about this length, and the browser lays out those that are in view.
const PIECE_LENGTH = 4096;
const FAULT = /^program\.sy:(\d+):(\d+): runtime error: (.*)/m;

export interface RunListener {
  /** Only called while the program's text is still the one that ran. */
  onEnd(counts: (LineCount | null)[], fault?: Message): void;
  goToLine(line: number): void;
}

function faultIn(errors: string): Message | undefined {
  const [, line, column, message] = FAULT.exec(errors) ?? [];
  if (!message) return undefined;
  const begin = { line: Number(line), column: Number(column) };
  const end = { ...begin, column: begin.column + 1 };
  return { ...begin, begin, end, severity: 'error', name: 'runtime', message, notes: [] };
}

function duration(seconds: number): string {
  return seconds < 1 ? `${Math.ceil(seconds * 1000)} ms` : `${seconds.toFixed(1)} s`;
}

export class Runner {
  #runCount = 0;

  constructor(
    private readonly helper: Helper<CompilerJobs>,
    private readonly currentProgram: () => Program,
    private readonly listener: RunListener,
  ) {
    helper.onProgress = (text) => this.#print(text);
    byId('stop').addEventListener('click', () => helper.stop());
  }

  /** Ends a run, and leaves no trace of it. */
  clear(): void {
    this.#runCount++;
    this.helper.stop();
    this.#setRunning(false);
    byId('printed').replaceChildren();
    this.#say('', '');
  }

  async run(seconds = USUAL_SECONDS): Promise<void> {
    this.clear();
    const [number, program] = [this.#runCount, this.currentProgram()];
    this.#setRunning(true);
    this.#say('', 'Running\u2026');
    const outcome = await this.helper.ask('run', program, seconds);
    if (number !== this.#runCount) return;
    this.#setRunning(false);
    if (!outcome) return this.#say('bad', 'Stopped.');
    if ('failure' in outcome) return this.#say('bad', outcome.failure);
    const { report, errors } = outcome.result;
    this.#showEnd(outcome.result);
    if (report && program.text === this.currentProgram().text)
      this.listener.onEnd(report.counts, faultIn(errors));
  }

  #setRunning(isRunning: boolean): void {
    const [shown, hidden] = (isRunning ? ['stop', 'run'] : ['run', 'stop']).map(byId);
    const hadFocus = document.activeElement === hidden;
    [shown.hidden, hidden.hidden] = [false, true];
    if (hadFocus) shown.focus();
  }

  #say(kind: '' | 'good' | 'bad', ...content: (string | Node)[]): void {
    byId('status').className = kind;
    byId('status').replaceChildren(...content);
  }

  #print(text: string): void {
    const printed = byId('printed');
    // An unfinished line goes on in its own piece.
    for (let rest = text; rest;) {
      const last = printed.lastElementChild;
      const isOpen = last && !last.lastChild?.textContent?.endsWith('\n');
      const length = rest.indexOf('\n', isOpen ? 0 : PIECE_LENGTH) + 1 || rest.length;
      (isOpen ? last : printed.appendChild(element('div', 'piece'))).append(rest.slice(0, length));
      rest = rest.slice(length);
    }
  }

  #lineLink(line: number, label = `line ${line}`): HTMLElement {
    const link = button(label, () => this.listener.goToLine(line));
    link.className = 'where';
    return link;
  }

  #showErrors(errors: string): void {
    const parts = errors.split(/(program\.sy:\d+:\d+)/).map((part, index) => {
      return index % 2 ? this.#lineLink(Number(part.split(':')[1])) : part;
    });
    const node = byId('printed').appendChild(element('div', 'errors', ...parts));
    node.scrollIntoView({ block: 'nearest' });
  }

  #showEnd({ report, errors, isFlood, seconds }: Run): void {
    if (!report) {
      this.#say('bad', /^sysyc: .*/m.exec(errors)?.[0] ?? 'Not run: the program has errors.');
      return;
    }
    if (errors) this.#showErrors(errors);
    const { ending, status, line } = report;
    const where = ['Stopped near ', this.#lineLink(line)];
    if (ending === 'memory')
      this.#say('bad', "The program's arrays do not fit in the browser's memory.");
    else if (ending === 'stop' && isFlood) this.#say('bad', ...where, ', after 1 MiB of output.');
    else if (ending === 'stop') {
      const again = button('Run without a limit', () => this.run(Infinity));
      this.#say('bad', ...where, `, after ${USUAL_SECONDS} seconds. Is a loop endless? `, again);
    } else {
      const time = element('small', '', ` ${duration(seconds)}`);
      const cut = isFlood ? ' Only the first 1 MiB of output is shown.' : '';
      this.#say(ending === 'return' ? 'good' : 'bad', `Exit status ${status}`, time, cut);
    }
  }
}
