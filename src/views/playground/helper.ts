// A worker that does one job at a time. Nothing that a program can make slow runs in the page
// itself, so the page can always end it. Only the newest job counts.
import type { Reply } from './serve.js';

/** A job that has taken longer is ended for a newer one. A shorter one is cheaper to wait for. */
const PATIENCE_IN_MILLISECONDS = 300;

/** null for a job that was stopped, or overtaken by a newer one. */
export type Outcome<Result> = { result: Result } | { failure: string } | null;

type AnyJobs<Jobs> = Record<keyof Jobs, (...values: never[]) => unknown>;

interface Job {
  message: unknown;
  settle(outcome: Outcome<never>): void;
}

/** The bytes of a file that build.ts has put into the page. */
export function embedded(name: string): Promise<Blob> {
  const text = atob(document.getElementById(name)?.textContent ?? '');
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'));
  return new Response(stream).blob();
}

export async function embeddedScript(name: string): Promise<string> {
  return URL.createObjectURL(new Blob([await embedded(name)], { type: 'text/javascript' }));
}

export class Helper<Jobs extends AnyJobs<Jobs>> {
  onProgress: (text: string) => void = () => {};
  #worker?: Worker;
  #current?: Job;
  #next?: Job;
  #timers: number[] = [];
  #isSlow = false;

  /** `setup` is the first message of each worker, and `seconds` the time that a job may take. */
  constructor(
    private readonly script: string,
    private readonly setup: unknown,
    private readonly seconds = Infinity,
  ) {}

  ask<Name extends keyof Jobs>(
    name: Name,
    ...values: Parameters<Jobs[Name]>
  ): Promise<Outcome<Awaited<ReturnType<Jobs[Name]>>>> {
    return new Promise((settle) => {
      this.#next?.settle(null);
      this.#next = { message: [name, values], settle };
      if (!this.#current) this.#startNext();
      else if (this.#isSlow) this.stop();
    });
  }

  stop(outcome: Outcome<never> = null): void {
    if (!this.#current) return;
    if (this.#worker) this.#worker.onmessage = null;
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#finish(outcome);
  }

  #startWorker(): Worker {
    const worker = new Worker(this.script);
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if ('progress' in data) this.onProgress(data.progress);
      else this.#finish(data as Outcome<never>);
    };
    worker.onerror = (event) => this.stop({ failure: event.message ?? 'A worker did not start.' });
    worker.postMessage(this.setup);
    return worker;
  }

  #startNext(): void {
    [this.#current, this.#next] = [this.#next, undefined];
    if (!this.#current) return;
    this.#worker ??= this.#startWorker();
    this.#worker.postMessage(this.#current.message);
    const after = (milliseconds: number, act: () => void) =>
      this.#timers.push(window.setTimeout(act, milliseconds));
    this.#isSlow = false;
    after(PATIENCE_IN_MILLISECONDS, () => {
      this.#isSlow = true;
      if (this.#next) this.stop();
    });
    const failure = `This took over ${this.seconds} seconds, and was given up.`;
    if (this.seconds < Infinity) after(this.seconds * 1000, () => this.stop({ failure }));
  }

  #finish(outcome: Outcome<never>): void {
    for (const timer of this.#timers.splice(0)) clearTimeout(timer);
    this.#current?.settle(this.#next ? null : outcome);
    this.#startNext();
  }
}
