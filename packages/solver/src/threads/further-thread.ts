// The work of each thread of a search but the first: running the solver, and reporting to the first at each mark.
import { Budget, BudgetSpent } from "../core/budget.ts";
import type { SearchContext, Solver, Stats } from "../core/solver.ts";
import {
  bytesOf,
  type Ending,
  FIRST_THREAD,
  NO_MESSAGE,
  type Report,
  readMessages,
  type ThreadSettings,
} from "./letter.ts";
import { Mailboxes, type SharedMemory } from "./mailboxes.ts";

function joined(chunks: readonly Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(chunks.reduce((total, chunk) => total + chunk.length, 0));
  let offset = 0;
  for (const chunk of chunks) {
    whole.set(chunk, offset);
    offset += chunk.length;
  }
  return whole;
}

function endingOf<Puzzle>(solver: Solver<Puzzle>, puzzle: Puzzle, context: SearchContext): Ending {
  try {
    return { claim: solver.solve(puzzle, context) };
  } catch (error) {
    if (error instanceof BudgetSpent) return { limit: error.limit };
    return { error: error instanceof Error ? error.message : String(error) };
  }
}

/** Takes part in one search, until its solver ends or the first thread has left. */
export function joinSearch<Puzzle>(
  solver: Solver<Puzzle>,
  puzzle: Puzzle,
  { limits, options, seed, start, writesProof }: ThreadSettings,
  memory: SharedMemory,
  index: number,
): void {
  const mailboxes = new Mailboxes(memory, index, () => {});
  const isOver = (): boolean => mailboxes.hasLeft(FIRST_THREAD);
  // Only the first thread reads the real clock. This one's time is up when that one leaves.
  const budget = new Budget({ ...limits, timeMs: 0 }, () => Number(isOver()));
  const encoder = new TextEncoder();
  const stats: Stats = {};
  const lines: Uint8Array[] = [];
  let kept: Report["kept"];
  function post(message: Int32Array, last?: Report["last"]): void {
    const report: Report = { explored: budget.explored, peakBytes: budget.peakBytes, kept, last };
    mailboxes.post([bytesOf(message), encoder.encode(JSON.stringify(report)), joined(lines.splice(0))]);
    kept = undefined;
  }
  function exchange(message: Int32Array): Int32Array[] {
    if (isOver()) throw new BudgetSpent("time");
    post(message);
    return readMessages(mailboxes);
  }
  const context: SearchContext = {
    ...{ budget, options, seed, stats, start },
    threads: { count: mailboxes.count, index, exchange },
    keep: (...given) => {
      kept = given;
    },
    proof: writesProof ? { write: (bytes) => void lines.push(bytes.slice()) } : undefined,
  };
  if (!isOver()) {
    const ending = endingOf(solver, puzzle, context);
    if (!isOver()) post(NO_MESSAGE, { ending, stats });
  }
  budget.isOver = true;
  mailboxes.leave();
}
