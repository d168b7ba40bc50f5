// The work of a solver process on one batch: searching, checking, and telling the parent how it goes.

import { randomUUID } from "node:crypto";
import { renameSync } from "node:fs";
import { join } from "node:path";
import type { SearchProgress } from "@solveyard/contracts";
import { MAX_SLICE_BYTES } from "@solveyard/contracts/slicing";
import {
  type AttemptResult,
  type AttemptSettings,
  judge,
  type Kind,
  type Limits,
  onThreads,
  outcome,
  type Registry,
  type Search,
  type SolverClaim,
  search,
} from "@solveyard/solver";
import type { ExternalSolver } from "./external/index.ts";
import { limitsOf } from "./limits.ts";
import { cpuMs } from "./machine.ts";
import { ProofFile } from "./proof-file.ts";
import { type Batch, type ProcessResult, type Progress, type Reply, unfinishedProofName } from "./protocol.ts";
import type { SearchThreads } from "./search-threads.ts";
import { solverVersionOf } from "./versions.ts";
import type { WarmUp } from "./warm-up.ts";

/** How often a search stops to see whether its parent lives, and to report its progress. */
const PAUSE_EVERY_MS = 250;

/** A smaller proof is checked well within the watchdog's grace, so its check need not be announced. */
const QUICK_PROOF_BYTES = 64 * 1024;

/** What a batch needs of the process around it. */
export interface Host {
  registry: Registry;
  signal: AbortSignal;
  warmUp: WarmUp;
  threads: SearchThreads;
  send(reply: Reply): void;
  isSuspended(): boolean;
  exitIfOrphaned(): void;
}

/** Of all the threads of this process. */
/** A program that is suspended in each of so many tries, and then gives up, counts as not measured. */
const TRIES_WHEN_SUSPENDED = 3;
const NOT_MEASURED = { status: "gave-up", limit: "time", backstop: true, message: null } as const;

/** An error with a solution is a wrong answer, which no clock excuses. */
function isFailure({ status, solution }: ProcessResult): boolean {
  return status === "error" && solution === null;
}

export class BatchRun {
  private outcomes: (ProcessResult | null)[] = [];
  private isLong = false;
  private deadline = Infinity;
  private nextPause = 0;
  /** Whether the parent knows that the batch's last search is over, and that its `unsolvable` is being tested. */
  private checkAnnounced = false;
  /** The first reading of the present search's clock. */
  private searchStartMs: number | undefined;
  /** Checks and sends the present search's latest solution, if there is one that the parent has not heard of. */
  private reportKept: (() => void) | undefined;
  /** Tells how far the present search has come. */
  private peek: (() => Omit<SearchProgress, "cpuMs">) | undefined;
  /** The CPU time of checking and reporting, which is not the search's. */
  private checkingMs = 0;
  private readonly kind: Kind;
  private readonly limits: Limits;

  constructor(
    private readonly batch: Batch,
    private readonly host: Host,
  ) {
    const kind = host.registry.find(batch.kind);
    if (!kind) throw new Error(`this version has no kind "${batch.kind}"`);
    this.kind = kind;
    this.limits = limitsOf(batch.settings);
  }

  async run(): Promise<void> {
    const { puzzles, starts, external, settings, sliceTimeMs } = this.batch;
    await this.host.threads.prepare(settings.threads);
    this.deadline = performance.now() + sliceTimeMs;
    let bytes = 0;
    for (const [at, body] of puzzles.entries()) {
      let result: ProcessResult | null = null;
      if (body !== null) result = external ? await this.runProgram(external, body) : this.search(body, starts?.[at]);
      if (this.host.signal.aborted) return;
      this.outcomes.push(result);
      bytes += (result?.solution?.length ?? 0) + (result?.log?.length ?? 0);
      if (bytes > MAX_SLICE_BYTES || performance.now() > this.deadline || this.isLong) break;
    }
    this.reply("done");
  }

  private search(body: string, start: string | null | undefined): ProcessResult {
    const { kind, limits, clockMs, onCheck } = this;
    const { solver: name, options, seed } = this.batch.settings;
    const solver = kind.solvers.find((candidate) => candidate.name === name);
    if (!solver) return outcome({ status: "error", message: `this version has no ${kind.name} solver "${name}"` });
    const puzzle = kind.load(body);
    const proof = solver.writesProof?.(options) ? this.newProof() : undefined;
    const wallStart = performance.now();
    this.nextPause = wallStart + PAUSE_EVERY_MS;
    const onKeep: AttemptSettings["onKeep"] = (claim, soFar) => {
      this.reportKept = () => {
        const cpuMs = this.searchCpuMs() - (this.searchStartMs ?? 0);
        this.sendKept(puzzle, claim, { ...soFar, wallMs: performance.now() - wallStart, cpuMs });
      };
    };
    const onStart: AttemptSettings["onStart"] = (peek) => {
      this.peek = peek;
    };
    const settings = { limits, options, seed, clockMs, start: start ?? undefined, onStart, onKeep, onCheck, proof };
    const further = this.host.threads.forPuzzle({ kind: kind.name, solver: name, body });
    const run = (): Search => {
      [this.reportKept, this.searchStartMs, this.peek] = [undefined, undefined, undefined];
      return search(kind, further ? onThreads(solver, further) : solver, puzzle, settings);
    };
    if (proof) return this.withProof(run().judge(), proof);
    return (solver.startsFrom ? run() : this.host.warmUp.measure(`${kind.name} ${name}`, run)).judge();
  }

  /**
   * A program with a wall-clock limit of its own, such as `cadical -t`, takes the time for which it was suspended as spent.
   * So a program that stops with no answer after a suspension has not had a fair try, and runs again.
   */
  private async runProgram(external: ExternalSolver, body: string): Promise<ProcessResult> {
    for (let tries = 1; ; tries++) {
      let wasSuspended = false;
      const result = await this.runProgramOnce(external, body, () => {
        const suspended = this.host.isSuspended();
        wasSuspended ||= suspended;
        return suspended;
      });
      const stoppedByItself = result.status === "gave-up" ? result.limit === null : isFailure(result);
      if (!wasSuspended || !stoppedByItself || this.host.signal.aborted) return result;
      if (tries === TRIES_WHEN_SUSPENDED) return { ...result, ...NOT_MEASURED };
    }
  }

  private async runProgramOnce(
    external: ExternalSolver,
    body: string,
    isSuspended: () => boolean,
  ): Promise<ProcessResult> {
    const { hasPlaceholder, runExternal } = await import("./external/index.ts");
    const { seed, options } = this.batch.settings;
    const { signal } = this.host;
    const proof = hasPlaceholder(external, "proof") ? this.newProof() : undefined;
    const { limits, onCheck, onSample } = this;
    const settings = { limits, seed, options, proof, signal, isSuspended, onCheck, onSample };
    const timer = setTimeout(() => this.reportLongSearch(), this.deadline - performance.now());
    try {
      const result = await runExternal(external, this.kind, this.kind.load(body), settings);
      return proof ? this.withProof(result, proof) : result;
    } finally {
      clearTimeout(timer);
    }
  }

  private newProof(): ProofFile | undefined {
    const { proofs } = this.batch;
    if (!proofs) return undefined;
    return new ProofFile(join(proofs.folder, unfinishedProofName(process.pid)), proofs.maxBytes, (proofBytes) => {
      if (proofBytes < QUICK_PROOF_BYTES) return;
      this.reportLongSearch();
      this.host.send({ type: "checking", proofBytes });
    });
  }

  /** Hands a checked proof's file over with its result, and removes any other. */
  private withProof(result: ProcessResult, proof: ProofFile): ProcessResult {
    const fault = proof.wasRead ? proof.fault : null;
    if (fault || !result.proofChecked) {
      proof.remove();
      return fault ? { ...result, status: "error", message: fault, evidence: null, proofChecked: false } : result;
    }
    const proofPath = join(proof.path, "..", `${randomUUID()}.drat`);
    proof.close();
    renameSync(proof.path, proofPath);
    return { ...result, proofPath };
  }

  /** A search reads its clock often, which is this process's one chance to do anything else meanwhile. */
  private readonly clockMs = (): number => {
    const now = performance.now();
    if (now > this.deadline) this.reportLongSearch();
    if (now > this.nextPause) {
      this.nextPause = now + PAUSE_EVERY_MS;
      this.host.exitIfOrphaned();
      this.reportKept?.();
      this.reportKept = undefined;
      if (this.isLong) this.sendProgress();
    }
    const reading = this.searchCpuMs();
    this.searchStartMs ??= reading;
    return reading;
  };

  /** Most checks are over at once, and the parent need not hear of them. One that outlasts the slice's time ends the batch. */
  private readonly onCheck = (unconfirmed: ProcessResult): void => {
    if (!this.isLong && performance.now() <= this.deadline) return;
    this.host.exitIfOrphaned();
    if (this.checkAnnounced) return;
    this.checkAnnounced = true;
    this.reportLongSearch();
    this.host.send({ type: "checking", proofBytes: 0, unconfirmed });
  };

  private searchCpuMs(): number {
    return cpuMs() - this.checkingMs;
  }

  private sendProgress(): void {
    if (!this.peek) return;
    const before = cpuMs();
    const progress = { cpuMs: Math.round(before - this.checkingMs - (this.searchStartMs ?? 0)), ...this.peek() };
    this.host.send({ type: "alive", progress });
    this.checkingMs += cpuMs() - before;
  }

  private readonly onSample = (programMs: number): void => {
    if (!this.isLong || performance.now() < this.nextPause) return;
    this.nextPause = performance.now() + PAUSE_EVERY_MS;
    this.host.send({ type: "alive", progress: { cpuMs: Math.round(programMs), explored: null, stats: {} } });
  };

  private sendKept(puzzle: unknown, claim: SolverClaim, measured: Partial<AttemptResult>): void {
    const before = cpuMs();
    const checked = judge(this.kind, puzzle, claim, this.batch.settings.options, { word: "searched" });
    if (checked.evidence === "checked") {
      this.reportLongSearch();
      this.host.send({ type: "kept", outcome: { ...checked, ...measured } });
    }
    this.checkingMs += cpuMs() - before;
  }

  private reportLongSearch(): void {
    if (this.isLong) return;
    this.isLong = true;
    this.nextPause = 0;
    this.reply("long-search");
  }

  private reply(type: Progress["type"]): void {
    const solverVersion = this.batch.external?.version ?? solverVersionOf(this.host.registry, this.kind.name);
    this.host.send({ type, outcomes: this.outcomes, solverVersion, residentBytes: process.memoryUsage.rss() });
    this.outcomes = [];
  }
}
