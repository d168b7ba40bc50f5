// The boundary to assembly/solver.ts, which is the engine of `cdcl` in WebAssembly. Its functions are described there.
import { type Budget, BudgetSpent } from "@solveyard/solver";
import { CODE } from "../generated/solver-code.ts";
import { Program, type Running } from "../program.ts";
import { type ProofWriter, TreeProof } from "../proof.ts";
import type { Exchange } from "./exchange.ts";

/** Satisfiable, unsatisfiable, or still open. */
export type Answer = 1 | -1 | 0;
/** WebAssembly has no booleans. */
type Flag = 0 | 1;

/** In the order of `Counter` in assembly/solver.ts. */
export const COUNTERS = [
  "decisions",
  "propagations",
  "conflicts",
  "restarts",
  "eliminated",
  "splits",
  "flips",
  "lookaheadTicks",
  "units",
] as const;

export interface Core {
  configure(seed: number, modelsOnly: boolean, wantsProof: boolean, inboxWords: number): number;
  joinThreads(index: number, count: number): void;
  count(counter: number): number;

  setVariables(highest: number): void;
  read(address: number, count: number): void;
  assume(signed: number): void;
  search(effort: number): Answer;
  isTrue(variable: number): Flag;
  simplify(effort: number): void;

  takeSnapshot(): void;
  isStructured(): Flag;

  startWalk(): void;
  walk(effort: number): Answer;
  hasComeNear(): Flag;
  isTrueInWalk(variable: number): Flag;

  startLookahead(): void;
  sampleCost(most: number): number;
  branchOn(signed: number): void;
  lookAhead(effort: number): Answer;
  isTrueInLookahead(variable: number): Flag;
}

const PROGRAM = new Program<Core>(CODE);

/** A new engine, which counts its memory and effort in the budget. */
export class RunningCore {
  readonly exports: Core;
  private readonly running: Running<Core>;
  private view = new Int32Array(0);
  private heldBytes = 0;

  constructor(
    private readonly budget: Budget,
    proof: ProofWriter | null,
    readonly exchange: Exchange | undefined,
  ) {
    const tree = proof && new TreeProof(proof);
    this.running = PROGRAM.start({
      work: (units: number) => {
        budget.work(units);
        exchange?.work(units);
      },
      explore: () => budget.explore(),
      hold: (bytes: number) => {
        budget.holdTable(bytes);
        this.heldBytes += bytes;
      },
      outOfMemory: () => {
        throw new BudgetSpent("memory");
      },
      proveClause: (address: number, size: number) => proof?.add(this.words, wordAt(address), wordAt(address) + size),
      forgetClause: (address: number, size: number) =>
        proof?.delete(this.words, wordAt(address), wordAt(address) + size),
      shareClause: (address: number, size: number, glue: number) =>
        exchange?.share(this.words, wordAt(address), size, glue),
      receiveClause: (address: number) => exchange?.receive(this.words, wordAt(address)),
      enterBranch: (literal: number) => tree?.decide(literal),
      refuteBranch: () => tree?.refuteLast(),
    });
    this.exports = this.running.exports;
  }

  /** All of the memory. When that grows, the old view turns empty. */
  get words(): Int32Array {
    if (this.view.length === 0) this.view = new Int32Array(this.running.memory.buffer);
    return this.view;
  }

  stop(): void {
    this.budget.release(this.heldBytes);
    this.running.stop();
  }
}

/** The index in `words` of an address, which comes as a signed number. */
export function wordAt(address: number): number {
  return address >>> 2;
}
