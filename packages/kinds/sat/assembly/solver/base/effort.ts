// Tells the budget of the engine's effort. That is counted in ticks, which are about one clause visited.
import { work } from "./host";

const TICKS_PER_WORK = 32;
/** What a step costs beyond the clauses that it visits. */
const TICKS_PER_STEP = 32;
/** A call of the host costs as much as several ticks, so they are saved up. */
const TICKS_PER_REPORT = 4096;

let unreported = 0;

/** Call after each step of any long loop. */
export function spend(ticks: i32): void {
  unreported += TICKS_PER_STEP + ticks;
  if (unreported < TICKS_PER_REPORT) return;
  work(unreported / TICKS_PER_WORK);
  unreported = 0;
}
