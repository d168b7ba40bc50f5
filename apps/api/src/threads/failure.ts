// Tells a thread that ran out of memory, which is the input's doing, from one that failed for another cause.
import { Refusal } from "@solveyard/contracts";

export function failureOf(error: NodeJS.ErrnoException): Error {
  if (error.code !== "ERR_WORKER_OUT_OF_MEMORY") return error;
  return new Refusal("too-large", "reading the input takes more memory than this server has for it");
}
