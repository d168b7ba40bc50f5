// The entry of a solver process: orders come in on standard input, and replies leave through a blocking write, which
// works in the middle of a search too.
import { rmSync, writeSync } from "node:fs";
import { createInterface } from "node:readline";
import { BatchRun, type Host } from "./batch-run.ts";
import { registryWith } from "./process-kinds.ts";
import { lineOf, type Order, REPLY_FD, type Reply } from "./protocol.ts";
import { SearchThreads } from "./search-threads.ts";
import { WarmUp } from "./warm-up.ts";

const parent = process.ppid;
const stopping = new AbortController();
let running: Promise<void> = Promise.resolve();
let suspended = false;
let proofFolder: string | undefined;

function exit(): void {
  // The folder is the parent's to remove, unless the parent is gone.
  if (proofFolder && process.ppid !== parent) rmSync(proofFolder, { recursive: true, force: true });
  process.exit();
}

/** Lets a user's program be killed and cleared away first. */
function stop(): void {
  stopping.abort();
  running.finally(exit);
}

function send(reply: Reply): void {
  const bytes = Buffer.from(lineOf(reply));
  try {
    for (let sent = 0; sent < bytes.length; ) sent += writeSync(REPLY_FD, bytes, sent);
  } catch {
    // Nobody is listening any more.
    stop();
  }
}

/** The arguments are the modules of users' kinds. */
const kindFiles = process.argv.slice(2);

const host: Host = {
  registry: await registryWith(kindFiles),
  threads: new SearchThreads(kindFiles),
  signal: stopping.signal,
  warmUp: new WarmUp(),
  send,
  isSuspended: () => suspended,
  exitIfOrphaned(): void {
    if (process.ppid !== parent) exit();
  },
};

function obey(order: Order): void {
  suspended = order === "suspend";
  if (typeof order === "string") return;
  proofFolder = order.proofs?.folder;
  running = new BatchRun(order, host).run();
}

// Ctrl-C reaches the whole process group, and it is for the parent to say what happens then.
process.on("SIGINT", () => {});
process.on("SIGTERM", stop);
process.on("SIGHUP", stop);
createInterface({ input: process.stdin })
  .on("line", (line) => obey(JSON.parse(line)))
  .on("close", stop);
