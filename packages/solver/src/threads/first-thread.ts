// Makes one search of a solver's runs on several threads. The first thread keeps the accounts, and gives the answer.
//
// It learns of the others only from their letters, which it reads in the order of their marks and then of their threads. The
// first answer in that order stands. So the result depends on the number of threads, and never on the cores or the clock.
import { Budget, BudgetSpent, type Limit } from "../core/budget.ts";
import type { SearchContext, Solver, SolverClaim } from "../core/solver.ts";
import { bytesOf, FIRST_THREAD, NO_MESSAGE, type Report, readMessages, type ThreadSettings } from "./letter.ts";
import { Mailboxes, type SharedMemory } from "./mailboxes.ts";

/** Idle threads, which the host supplies for one puzzle. */
export interface FurtherThreads {
  memory: SharedMemory;
  /** Makes each of them call `joinSearch` with the same solver and puzzle. */
  start(settings: ThreadSettings): void;
}

/** Unwinds the first thread's solver when another thread has the answer. */
class Answered extends Error {
  constructor(
    readonly claim: SolverClaim,
    readonly stats: SearchContext["stats"],
  ) {
    super("another thread has the answer");
  }
}

class FirstThread {
  private readonly mailboxes: Mailboxes;
  /** That of this thread's solver. The budget in `whole` is for all threads together. */
  private readonly budget: Budget;
  private readonly decoder = new TextDecoder();
  /** By thread: what the whole budget has been charged for it. */
  private readonly charged: Report[];
  private searching: number;
  /** What the search comes to if no thread has an answer. */
  private shortfall: SolverClaim | Limit = { status: "gave-up" };

  constructor(
    private readonly whole: SearchContext,
    private readonly further: FurtherThreads,
  ) {
    const { limits } = whole.budget;
    this.mailboxes = new Mailboxes(further.memory, FIRST_THREAD, () => this.whileWaiting());
    const { count } = this.mailboxes;
    // Equal parts of the memory keep the sum within the limit, however the threads' steps fall in time.
    this.budget = new Budget(
      { ...limits, memoryBytes: Math.floor(limits.memoryBytes / count) },
      () => whole.budget.elapsedMs,
    );
    this.charged = Array.from({ length: count }, () => ({ explored: 0, peakBytes: 0 }));
    this.searching = count - 1;
  }

  solve<Puzzle>(solver: Solver<Puzzle>, puzzle: Puzzle): SolverClaim {
    try {
      const claim = this.runSolver(solver, puzzle);
      if (claim !== null && claim.status !== "gave-up") return claim;
      if (claim !== null) this.giveUp(claim);
      while (this.hasStarted && this.searching > 0) this.exchange(NO_MESSAGE);
      if (typeof this.shortfall === "string") throw new BudgetSpent(this.shortfall);
      return this.shortfall;
    } catch (error) {
      if (!(error instanceof Answered)) throw error;
      Object.assign(this.whole.stats, error.stats);
      return error.claim;
    } finally {
      this.budget.isOver = true;
      if (this.hasStarted) this.mailboxes.close();
      this.charge(FIRST_THREAD, this.budget);
    }
  }

  /** The others start at the first mark, so an easy puzzle pays nothing for them. */
  private get hasStarted(): boolean {
    return this.mailboxes.posted > 0;
  }

  /** Null if this thread's memory is full, which leaves the others to go on. */
  private runSolver<Puzzle>(solver: Solver<Puzzle>, puzzle: Puzzle): SolverClaim | null {
    const threads = { count: this.mailboxes.count, index: FIRST_THREAD, exchange: this.exchange };
    try {
      return solver.solve(puzzle, { ...this.whole, budget: this.budget, threads });
    } catch (error) {
      if (!(error instanceof BudgetSpent) || error.limit !== "memory") throw error;
      this.shortfall = error.limit;
      return null;
    }
  }

  private readonly exchange = (message: Int32Array): Int32Array[] => {
    const { options, seed, start, proof } = this.whole;
    this.charge(FIRST_THREAD, this.budget);
    this.checkTime();
    this.mailboxes.post([bytesOf(message)]);
    if (this.mailboxes.posted === 1) {
      this.further.start({ limits: this.budget.limits, options, seed, start, writesProof: proof !== undefined });
    }
    return readMessages(this.mailboxes, 2, (writer, [report, lines]) => {
      // Nobody's lines can rest on these before this thread has read them, so the proof is in order.
      if (lines.length > 0) proof?.write(lines);
      this.receive(writer, JSON.parse(this.decoder.decode(report)));
    });
  };

  private receive(writer: number, report: Report): void {
    this.charge(writer, report);
    if (report.kept) this.whole.keep?.(...report.kept);
    if (!report.last) return;
    const { ending, stats } = report.last;
    this.searching--;
    if ("error" in ending) throw new Error(ending.error);
    if ("limit" in ending) {
      if (ending.limit !== "memory") throw new BudgetSpent(ending.limit);
      this.shortfall = ending.limit;
    } else if (ending.claim.status === "gave-up") this.giveUp(ending.claim);
    else throw new Answered(ending.claim, stats);
  }

  /** A solution that a thread gives up with must outlast a limit that stops the others. */
  private giveUp(claim: SolverClaim & { status: "gave-up" }): void {
    if (claim.solution === undefined) return;
    this.whole.keep?.(claim.solution, claim.status);
    if (typeof this.shortfall !== "string") this.shortfall = claim;
  }

  private charge(thread: number, { explored, peakBytes }: Report): void {
    const { budget } = this.whole;
    const before = this.charged[thread];
    this.charged[thread] = { explored, peakBytes };
    budget.hold(peakBytes - before.peakBytes);
    const total = budget.explored + explored - before.explored;
    budget.explored = Math.min(total, budget.limits.states);
    if (total > budget.limits.states) throw new BudgetSpent("states");
  }

  /** The wait for the others to leave has no time limit, but the host still gets its chance to act as the clock is read. */
  private whileWaiting(): void {
    if (this.mailboxes.hasLeft(FIRST_THREAD)) void this.whole.budget.elapsedMs;
    else this.checkTime();
  }

  private checkTime(): void {
    const { elapsedMs, limits } = this.whole.budget;
    if (elapsedMs > limits.timeMs) throw new BudgetSpent("time");
  }
}

/** The solver, as it runs on this thread and the further ones together. The budget's clock must count them all. */
export function onThreads<Puzzle>(solver: Solver<Puzzle>, further: FurtherThreads): Solver<Puzzle> {
  const solve: Solver<Puzzle>["solve"] = (puzzle, context) => new FirstThread(context, further).solve(solver, puzzle);
  return Object.assign(Object.create(solver), { solve });
}
