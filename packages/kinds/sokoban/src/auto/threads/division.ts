// Divides the strategies among the threads of one search.
//
// The threads take the two directions in turn, so that each direction's tree and deadlock verdicts stay on few threads. All
// the threads of a direction run each of its strategies that draws lots, with lots of their own. Any other strategy would
// only repeat itself, so it goes to one of them, with the shares of all. A strategy that works both ways runs on all threads.
import type { Threads } from "@solveyard/solver";
import type { Strategy } from "../portfolio.ts";

const DIRECTIONS = 2;

type Seat = Pick<Threads, "count" | "index">;

/** The seed of a thread's own lots. The first thread has the search's. */
export function seedOfThread(seed: number, { index }: Seat): number {
  return seed ^ Math.imul(index, 0x9e3779b9);
}

/** From 0, among the threads of its direction. */
export function rankInDirection({ index }: Seat): number {
  return Math.floor(index / DIRECTIONS);
}

export function strategiesOf(seat: Seat, strategies: readonly Strategy[]): Strategy[] {
  const direction = seat.index % DIRECTIONS;
  const peers = Math.ceil((seat.count - direction) / DIRECTIONS);
  const own = strategies.filter(({ name, isTwoWay }) => isTwoWay || Number(name.startsWith("backward-")) === direction);
  const dealt = own.filter(({ drawsLots }) => !drawsLots).filter((_, at) => at % peers === rankInDirection(seat));
  return own.flatMap((strategy): Strategy[] => {
    if (strategy.isTwoWay) return [{ ...strategy, share: (shared) => strategy.share(shared) / DIRECTIONS }];
    if (strategy.drawsLots) return [strategy];
    return dealt.includes(strategy) ? [{ ...strategy, share: (shared) => peers * strategy.share(shared) }] : [];
  });
}
