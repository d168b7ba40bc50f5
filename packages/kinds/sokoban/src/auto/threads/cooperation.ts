// One thread's part in a search: its strategies, with a stop at each mark of effort to exchange news with the other threads.

import type { Threads } from "@solveyard/solver";
import { EFFORT_PER_MS } from "../../search/effort.ts";
import type { Decision, Slices } from "../../search/scheduler.ts";
import type { Strategy } from "../portfolio.ts";
import { runWithRestarts } from "../restarts.ts";
import type { RunResult } from "../search-space.ts";
import type { SharedTables } from "../shared-tables.ts";
import { rankInDirection, strategiesOf } from "./division.ts";
import { News } from "./news.ts";

/** The effort between two marks. */
const MARK = 3 * EFFORT_PER_MS;
/** Most levels are solved within this, before the other threads are woken. */
const HEAD_START = 6 * EFFORT_PER_MS;

/** Runs until this thread decides the level, or has nothing left to try. */
export function* cooperate(
  shared: SharedTables,
  strategies: readonly Strategy[],
  threads: Threads,
  mark = MARK,
): Slices<Decision<RunResult>> {
  const { effort } = shared;
  shared.drawsFirstRound = rankInDirection(threads) > 0;
  const slices = runWithRestarts(shared, strategiesOf(threads, strategies));
  const news = new News(shared);
  for (let nextMark = threads.index === 0 ? (HEAD_START / MARK) * mark : 0; ; yield) {
    if (effort.spent >= nextMark) {
      nextMark += mark;
      const messages = threads.exchange(news.write());
      try {
        const finish = news.read(messages);
        if (finish !== null) return { name: "meeting", result: finish };
      } catch (error) {
        // The news may be what fills the memory. The strategies then start again, and throw any other error on.
        slices.throw(error);
      }
    } else {
      const { done, value } = slices.next();
      if (done) return value;
    }
  }
}
