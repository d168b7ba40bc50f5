// Runs analysis on the server's one thread without holding it.
import { setImmediate } from "node:timers/promises";
import type { Steps } from "@solveyard/analysis";

/** Lets other requests in at each pause. */
export async function drive<Value>(steps: Steps<Value>): Promise<Value> {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
    await setImmediate();
  }
}
