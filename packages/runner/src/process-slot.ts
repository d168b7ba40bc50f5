// A slot holds one solver process at a time. It replaces a process that dies, and turns the death into a result
// for the one puzzle that caused it.
import { type SearchProgress, SLICE_TIME_MS } from "@solveyard/contracts";
import type { Registry } from "@solveyard/solver";
import type { Assignment, Batch, ProcessResult, ProofPlace, Reply } from "./protocol.ts";
import { completeResult, type RunnerResult } from "./runner-result.ts";
import { type Death, SolverProcess } from "./solver-process.ts";
import { type Allowance, allowanceFor } from "./watchdog.ts";

/** A process may be killed for reasons that are not the puzzle's, so a puzzle is tried this often before it gets an error. */
const MAX_CRASHES = 3;
const CUT_SHORT = "the search was cut short; this is the best solution that it had found";

export interface Task {
  /** A puzzle's canonical text, or null for an invalid entry. */
  body: string | null;
  /** Why the entry is invalid. */
  message: string | null;
  /** For a solver that improves a solution: the one to start from. */
  start?: string | undefined;
}

interface Hooks {
  signal: AbortSignal;
  /**
   * Called at most once, when the slice's time is up in the middle of a search, with the results before that search. Only
   * its result follows, so the caller can give the later tasks to other processes, and may suspend this one.
   */
  onLongSearch(results: RunnerResult[]): void;
  /** Gets the long search's best checked solution so far, which stands if the search is cancelled. */
  onKeep?(result: RunnerResult): void;
  /** Hears a few times a second how far the long search has come. */
  onAlive?(progress: SearchProgress): void;
}

export interface ProcessOptions {
  registry: Registry;
  /** The solver process's script. */
  entry: string;
  /** Processes with the kinds of the registry that are running already. A slot takes one off the list before it starts its own. */
  started?: SolverProcess[];
  proofs?: ProofPlace;
  sliceTimeMs?: number;
  allowanceFor?: (batch: Batch) => Allowance;
}

type Fatality = Exclude<Death, { cause: "aborted" }>;

function describeDeath(
  death: Fatality,
  checking: boolean,
  limitMs: number,
  wallMs: number,
): Parameters<typeof completeResult>[1] {
  const { cause } = death;
  if (cause === "crash") {
    return {
      status: "error",
      wallMs,
      cpuMs: Math.min(wallMs, limitMs),
      message: `the solver process died ${MAX_CRASHES} times on this puzzle (${death.detail})`,
    };
  }
  const limit = cause === "memory" ? "memory" : "time";
  if (checking) return { status: "error", message: `the check of the proof ran out of ${limit}` };
  const cpuMs = cause === "time" ? limitMs : Math.min(wallMs, limitMs);
  return { status: "gave-up", limit, wallMs, cpuMs, backstop: cause === "backstop" };
}

/** A kept solution outlives its process. It is the answer only for a solver that aimed no higher. */
function afterDeath(
  kept: RunnerResult | undefined,
  death: Parameters<typeof completeResult>[1],
): Parameters<typeof completeResult>[1] {
  return kept?.status === "solved" ? kept : { ...kept, ...death };
}

export class ProcessSlot {
  private process: SolverProcess | undefined;
  private suspendedAt: number | undefined;
  /** How long the present search has stood still. */
  private suspendedMs = 0;

  constructor(private readonly options: ProcessOptions) {}

  get residentBytes(): number {
    return this.process?.residentBytes ?? 0;
  }

  /** Starts the process ahead of its first batch. */
  warm(): SolverProcess {
    const { entry, registry, started } = this.options;
    while (!this.process?.usable) this.process = started?.pop() ?? new SolverProcess(entry, registry.files);
    return this.process;
  }

  /**
   * Solves tasks in order until the slice's time is up, and returns the results that `onLongSearch` has not been given. There
   * is at least one, unless the signal aborts. The caller must offer the tasks that have no result again.
   */
  async solve(assignment: Assignment, tasks: readonly Task[], hooks: Hooks): Promise<RunnerResult[]> {
    const sliceTimeMs = this.options.sliceTimeMs ?? SLICE_TIME_MS;
    let results: RunnerResult[] = [];
    let [next, end, crashes] = [0, tasks.length, 0];
    let isLong = false;
    let kept: RunnerResult | undefined;
    let unconfirmed: ProcessResult | undefined;
    // If the process dies on a batch, any of its puzzles may be the cause. They are then sent one by one, to find which.
    let oneByOneUntil: number | undefined;
    // A user's program is timed by the solver process, which leaves out the waits itself.
    const timed = (outcome: ProcessResult): ProcessResult =>
      assignment.external ? outcome : this.withoutWaits(outcome);
    const onReply = (reply: Reply): void => {
      if (reply.type === "alive") {
        hooks.onAlive?.(reply.progress);
        return;
      }
      if (reply.type === "checking") {
        unconfirmed = reply.unconfirmed && timed(reply.unconfirmed);
        return;
      }
      if (reply.type === "kept") {
        kept = completeResult(
          this.options.registry,
          { ...this.withoutWaits(reply.outcome), warning: CUT_SHORT },
          assignment,
        );
        hooks.onKeep?.(kept);
        return;
      }
      for (const outcome of reply.outcomes) {
        results.push(
          completeResult(
            this.options.registry,
            outcome ? timed(outcome) : { status: "invalid", message: tasks[next].message },
            assignment,
            reply.solverVersion,
          ),
        );
        next++;
        crashes = 0;
      }
      if (reply.type !== "long-search" || isLong) return;
      [isLong, end] = [true, next + 1];
      hooks.onLongSearch(results);
      results = [];
    };
    this.suspendedAt = undefined;
    while (next < end && !hooks.signal.aborted) {
      const startedAt = performance.now();
      const batch = tasks.slice(next, oneByOneUntil === undefined ? end : next + 1);
      const death = await this.run(assignment, batch, sliceTimeMs, hooks.signal, onReply);
      if (death?.cause === "aborted" || next === end) break;
      if (death === null) {
        if (performance.now() > (oneByOneUntil ?? 0)) break;
      } else if (batch.length > 1 && !isLong) {
        oneByOneUntil = performance.now() + sliceTimeMs;
      } else if (unconfirmed || kept?.status === "solved" || death.cause !== "crash" || ++crashes === MAX_CRASHES) {
        const [checking, wallMs] = [Boolean(this.process?.checking), performance.now() - startedAt - this.suspendedMs];
        const described = describeDeath(death, checking, assignment.settings.timeLimitMs, wallMs);
        results.push(completeResult(this.options.registry, unconfirmed ?? afterDeath(kept, described), assignment));
        break;
      }
    }
    return results;
  }

  /** Only for a long search. It loses nothing, since its time limit counts CPU time. */
  suspend(): void {
    this.suspendedAt ??= performance.now();
    this.process?.suspend();
  }

  resume(): void {
    if (this.suspendedAt !== undefined && !this.process?.checking)
      this.suspendedMs += performance.now() - this.suspendedAt;
    this.suspendedAt = undefined;
    this.process?.resume();
  }

  async close(): Promise<void> {
    this.process?.kill("aborted");
    await this.process?.exited;
  }

  private run(
    assignment: Assignment,
    tasks: readonly Task[],
    sliceTimeMs: number,
    signal: AbortSignal,
    onReply: (reply: Reply) => void,
  ): Promise<Death | null> {
    const starts = tasks.some(({ start }) => start !== undefined) ? tasks.map(({ start }) => start ?? null) : undefined;
    const puzzles = tasks.map(({ body }) => body);
    const batch: Batch = { ...assignment, puzzles, starts, sliceTimeMs, proofs: this.options.proofs };
    const process = this.warm();
    const ended = process.run(batch, (this.options.allowanceFor ?? allowanceFor)(batch), signal, onReply);
    this.suspendedMs = 0;
    // A search whose process died while it was suspended starts again, but must stay suspended.
    if (this.suspendedAt !== undefined) {
      this.suspendedAt = performance.now();
      process.suspend();
    }
    return ended;
  }

  private withoutWaits(outcome: ProcessResult): ProcessResult {
    if (this.suspendedMs > 0) outcome.wallMs = Math.max(outcome.wallMs - this.suspendedMs, outcome.cpuMs);
    return outcome;
  }
}
