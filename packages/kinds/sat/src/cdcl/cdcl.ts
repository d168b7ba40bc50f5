// Conflict-driven clause learning, as an incremental engine. The search itself is in assembly/solver/search.
import type { Budget, Stats, Threads } from "@solveyard/solver";
import type { Engine } from "../engine.ts";
import type { ProofWriter } from "../proof.ts";
import { type Answer, COUNTERS, type Core, RunningCore, wordAt } from "./core.ts";
import { Exchange } from "./exchange.ts";

/** Clauses cross to WebAssembly in pieces of this many words. */
const INBOX_WORDS = 2048;
/** Each thread draws other random numbers, by changing the high bits of the seed. */
const THREAD_SEED_SHIFT = 24;

export interface CdclSettings {
  /** Tunes the search for a caller that has little use for refutations. It stays complete. */
  modelsOnly?: boolean;
  proof?: ProofWriter | null;
  seed?: number;
  /** If other engines work on the same formula. It must then come in one call of `addClauses`. */
  threads?: Threads | undefined;
}

/** What it learns in one call of `solve` serves in the next. */
export class Cdcl implements Engine {
  protected readonly core: Core;
  protected readonly threads: Threads | undefined;
  protected variables = 0;
  private readonly running: RunningCore;
  /** The address of the inbox, and how many words wait in it. */
  private readonly inbox: number;
  private waiting = 0;

  constructor(
    private readonly budget: Budget,
    { modelsOnly = false, proof = null, seed = 1, threads }: CdclSettings = {},
  ) {
    this.running = new RunningCore(budget, proof, threads && new Exchange(threads, budget, proof));
    this.threads = threads;
    this.core = this.running.exports;
    this.inbox = this.core.configure(
      seed ^ ((threads?.index ?? 0) << THREAD_SEED_SHIFT),
      modelsOnly,
      proof !== null,
      INBOX_WORDS,
    );
  }

  addVariables(count: number): number {
    this.variables += count;
    return this.variables - count + 1;
  }

  addClause(literals: ArrayLike<number>): void {
    for (let at = 0; at < literals.length; at++) this.post(literals[at]);
    this.post(0);
  }

  addClauses(literals: Int32Array): void {
    for (let at = 0; at < literals.length; at += INBOX_WORDS) {
      this.deliver();
      const piece = literals.subarray(at, at + INBOX_WORDS);
      this.running.words.set(piece, wordAt(this.inbox));
      this.waiting = piece.length;
    }
    this.deliver();
    if (this.threads) this.core.joinThreads(this.threads.index, this.threads.count);
  }

  solve(assumptions: readonly number[] = []): boolean {
    return this.search(assumptions, Infinity) === true;
  }

  search(assumptions: readonly number[], effort: number): boolean | null {
    this.deliver();
    for (const literal of assumptions) this.core.assume(literal);
    return verdictOf(this.core.search(effort));
  }

  isTrue(variable: number): boolean {
    return this.core.isTrue(variable) === 1;
  }

  counters(): Stats {
    return this.countsOf("decisions", "propagations", "conflicts", "restarts");
  }

  describe(): Stats {
    const settled = this.count("units") + this.count("eliminated");
    return { ...this.counters(), best: `${settled} of ${this.variables} variables fixed or eliminated` };
  }

  close(): void {
    this.running.stop();
  }

  protected count(name: (typeof COUNTERS)[number]): number {
    return this.core.count(COUNTERS.indexOf(name));
  }

  protected countsOf(...names: (typeof COUNTERS)[number][]): Stats {
    return Object.fromEntries(names.map((name) => [name, this.count(name)]));
  }

  private post(word: number): void {
    if (this.waiting === INBOX_WORDS) this.deliver();
    this.running.words[wordAt(this.inbox) + this.waiting++] = word;
  }

  private deliver(): void {
    this.budget.work(this.waiting);
    this.core.setVariables(this.variables);
    this.core.read(this.inbox, this.waiting);
    this.waiting = 0;
  }
}

/** Whether the formula is satisfiable, or null if that is still open. */
export function verdictOf(answer: Answer): boolean | null {
  return answer === 0 ? null : answer > 0;
}
