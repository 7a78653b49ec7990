// A worker's side of helper.ts.

export type Reply = { result: unknown } | { failure: string } | { progress: string };

export function reply(message: Reply): void {
  postMessage(message);
}

/** `makeJobs` is given the first message. Each later one names a job and gives its arguments. */
export function serve<Setup, Jobs>(makeJobs: (setup: Setup) => Jobs): void {
  self.onmessage = (first: MessageEvent<Setup>) => {
    const jobs = makeJobs(first.data) as Record<string, (...values: unknown[]) => unknown>;
    self.onmessage = async ({ data: [name, values] }: MessageEvent<[string, unknown[]]>) => {
      try {
        reply({ result: await jobs[name](...values) });
      } catch (error) {
        reply({ failure: error instanceof Error ? error.message : String(error) });
      }
    };
  };
}
