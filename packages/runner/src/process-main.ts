// The entry of a solver process: batches come in on standard input, and replies leave through a blocking write, which
// works in the middle of a search too.
import { writeSync } from "node:fs";
import { createInterface } from "node:readline";
import { MAX_SLICE_BYTES } from "@solveyard/contracts/slicing.ts";
import { type AttemptResult, attempt, findKind, type Kind, type Limits, outcome } from "@solveyard/solver";
import { type Batch, REPLY_FD, type Reply } from "./protocol.ts";
import { solverVersionOf } from "./versions.ts";

const BYTES_PER_MB = 1024 * 1024;
const PARENT_CHECK_MS = 250;

const parent = process.ppid;
const stopping = new AbortController();

function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

class BatchRun {
  private outcomes: (AttemptResult | null)[] = [];
  private lingering = false;
  private readonly deadline: number;
  private nextParentCheck: number;
  private readonly kind: Kind;
  private readonly limits: Limits;

  constructor(private readonly batch: Batch) {
    const kind = findKind(batch.kind);
    if (!kind) throw new Error(`this version has no kind "${batch.kind}"`);
    const { timeLimitMs, memoryLimitMb, stateLimit } = batch.settings;
    this.kind = kind;
    this.limits = { timeMs: timeLimitMs, memoryBytes: memoryLimitMb * BYTES_PER_MB, states: stateLimit ?? Infinity };
    this.deadline = performance.now() + batch.quantumMs;
    this.nextParentCheck = this.deadline;
  }

  async run(): Promise<void> {
    let solutionBytes = 0;
    for (const body of this.batch.puzzles) {
      const result = body === null ? null : await this.solve(body);
      if (stopping.signal.aborted) return;
      this.outcomes.push(result);
      solutionBytes += result?.solution?.length ?? 0;
      if (solutionBytes > MAX_SLICE_BYTES || performance.now() > this.deadline || this.lingering) break;
    }
    this.reply("done");
  }

  private async solve(body: string): Promise<AttemptResult> {
    const { kind, limits } = this;
    const { solver: name, options, seed } = this.batch.settings;
    if (this.batch.external) return this.solveExternally(this.batch.external, body);
    const solver = kind.solvers.find((candidate) => candidate.name === name);
    if (!solver) return outcome({ status: "error", message: `this version has no ${kind.name} solver "${name}"` });
    return attempt(kind, solver, kind.load(body), { limits, options, seed, clockMs: this.clockMs });
  }

  private async solveExternally(external: NonNullable<Batch["external"]>, body: string): Promise<AttemptResult> {
    const { runExternal } = await import("./external/index.ts");
    const settings = { limits: this.limits, seed: this.batch.settings.seed, signal: stopping.signal };
    const timer = setTimeout(() => this.linger(), this.deadline - performance.now());
    try {
      return await runExternal(external, this.kind, this.kind.load(body), settings);
    } finally {
      clearTimeout(timer);
    }
  }

  /** A search reads its clock often, which is this process's one chance to do anything else meanwhile. */
  private readonly clockMs = (): number => {
    const now = performance.now();
    if (now > this.nextParentCheck) {
      this.nextParentCheck = now + PARENT_CHECK_MS;
      if (process.ppid !== parent) process.exit();
      this.linger();
    }
    return cpuMs();
  };

  private linger(): void {
    if (this.lingering) return;
    this.lingering = true;
    this.reply("linger");
  }

  private reply(type: Reply["type"]): void {
    const solverVersion = this.batch.external?.version ?? solverVersionOf(this.kind.name);
    const reply: Reply = { type, outcomes: this.outcomes, solverVersion, residentBytes: process.memoryUsage.rss() };
    const bytes = Buffer.from(`${JSON.stringify(reply)}\n`);
    this.outcomes = [];
    try {
      for (let sent = 0; sent < bytes.length; ) sent += writeSync(REPLY_FD, bytes, sent);
    } catch {
      // Nobody is listening any more.
      stop();
    }
  }
}

let running: Promise<void> = Promise.resolve();

/** Lets a user's program be killed and cleared away first. */
function stop(): void {
  stopping.abort();
  running.finally(() => process.exit());
}

// Ctrl-C reaches the whole process group, and it is for the parent to say what happens then.
process.on("SIGINT", () => {});
process.on("SIGTERM", stop);
process.on("SIGHUP", stop);
createInterface({ input: process.stdin })
  .on("line", (line) => {
    running = new BatchRun(JSON.parse(line)).run();
  })
  .on("close", stop);
