import { ChangeList, MEASURES } from "@solveyard/contracts";
import { bothAnswered, type Changes, IN, refutedClaim } from "./changes.ts";
import { RatioMeter } from "./ratio.ts";
import type { Standing } from "./standing.ts";
import { LEAST, THRESHOLDS } from "./thresholds.ts";

function isMachineLimit(limit: Standing["limit"]): boolean {
  return limit === "time" || limit === "memory";
}

class EffortMeter {
  readonly time = new RatioMeter(LEAST.cpuMs);
  readonly explored = new RatioMeter(LEAST.count);

  add(base: Standing, head: Standing): void {
    this.time.add(base.cpuMs, head.cpuMs);
    this.explored.add(base.explored, head.explored);
  }
}

/** The sums of a comparison, one puzzle at a time. */
export class Tally {
  private readonly puzzlesByChanges = new Map<Changes, number>();
  /** Contradictions, by the run that is wrong. */
  readonly refuted = { base: 0, head: 0 };
  /** Gained and lost puzzles whose one answer is `unsolvable`. */
  readonly unsolvableFlips = { base: 0, head: 0 };
  /** Noise where neither the clock nor the memory stopped the run that gave up. */
  unexplainedFlips = 0;
  readonly effort = { solved: new EffortMeter(), unsolvable: new EffortMeter(), hard: new EffortMeter() };
  readonly lengths = MEASURES.map((measure) => ({
    measure,
    shorter: 0,
    longer: 0,
    meter: new RatioMeter(LEAST.count),
  }));

  add(changes: Changes, base: Standing | null, head: Standing | null): void {
    this.puzzlesByChanges.set(changes, (this.puzzlesByChanges.get(changes) ?? 0) + 1);
    if (!base || !head || changes & IN.incomparable) return;
    if (refutedClaim(base, head)) this.refuted.base++;
    if (refutedClaim(head, base)) this.refuted.head++;
    if (changes & IN.lost && base.status === "unsolvable") this.unsolvableFlips.base++;
    if (changes & IN.gained && head.status === "unsolvable") this.unsolvableFlips.head++;
    if (changes & IN.noise && ![base.limit, head.limit].some(isMachineLimit)) this.unexplainedFlips++;
    if (bothAnswered(base, head)) this.measure(base, head);
  }

  private measure(base: Standing, head: Standing): void {
    this.effort[base.status === "solved" ? "solved" : "unsolvable"].add(base, head);
    // Choosing by the slower side treats both alike. Choosing by the base would pick its unlucky puzzles.
    if (Math.max(base.cpuMs ?? 0, head.cpuMs ?? 0) >= THRESHOLDS.hardMs) this.effort.hard.add(base, head);
    for (const length of this.lengths) {
      const before = base[length.measure];
      const after = head[length.measure];
      if (before === null || after === null) continue;
      length.meter.add(before, after);
      if (after > before) length.longer++;
      if (after < before) length.shorter++;
    }
  }

  counts(): Record<ChangeList, number> {
    const count = (list: ChangeList): number =>
      [...this.puzzlesByChanges].reduce((sum, [changes, puzzles]) => (changes & IN[list] ? sum + puzzles : sum), 0);
    return Object.fromEntries(ChangeList.options.map((list) => [list, count(list)])) as Record<ChangeList, number>;
  }
}
