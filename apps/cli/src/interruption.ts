// Ctrl-C for the commands that have something to save.
import { constants } from "node:os";

/** The first Ctrl-C lets the gains so far be written, and a second one ends the command at once. */
export function interruption(): AbortSignal {
  const interrupted = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM"] as const) {
    process.removeAllListeners(signal).on(signal, () => {
      process.exitCode = 128 + constants.signals[signal];
      if (interrupted.signal.aborted) process.exit();
      interrupted.abort();
    });
  }
  return interrupted.signal;
}
