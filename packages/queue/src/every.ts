// A loop for background work, which outlives its own failures.
import { setTimeout as sleep } from "node:timers/promises";

export interface Loop {
  /** Resolves once the present round has ended. */
  stop(): Promise<void>;
}

/** Does something again and again, with a pause between rounds. A round that fails is reported, and the next follows. */
export function every(
  pauseMs: number,
  round: (signal: AbortSignal) => Promise<void>,
  onError: (error: Error) => void,
): Loop {
  const stopping = new AbortController();
  const { signal } = stopping;
  const running = (async () => {
    while (!signal.aborted) {
      await round(signal).catch(onError);
      await sleep(pauseMs, undefined, { signal }).catch(() => {});
    }
  })();
  return {
    stop(): Promise<void> {
      stopping.abort();
      return running;
    },
  };
}
