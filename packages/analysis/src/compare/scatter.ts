// The points of a comparison's scatter plot, thinned where there are too many to draw.
import type { Scatter, ScatterPoint } from "@solveyard/contracts";
import { Random } from "@solveyard/solver";
import { bothAnswered, isAnswered, type PuzzleScore } from "../runs/score.ts";
import { PUZZLES_PER_STEP, type Steps } from "../steps.ts";
import { type Changes, IN } from "./changes.ts";
import type { Compared } from "./compare.ts";
import { LEAST } from "./thresholds.ts";

export type Point = Omit<ScatterPoint, "title" | "file">;

const SEED = 1;
/** Of a plot that cannot show every point, the share kept for changed outcomes and outliers. */
const NOTABLE_SHARE = 0.5;
/** Above any logarithm of a ratio, so that a changed outcome comes before every outlier. */
const OUTCOME_WEIGHT = { contradiction: 4000, lost: 3000, gained: 2000, noise: 1000, both: 0, neither: 0 };

function outcomeOf(changes: Changes, base: PuzzleScore): Point["outcome"] {
  if (changes & IN.contradictions) return "contradiction";
  if (changes & IN.lost) return "lost";
  if (changes & IN.gained) return "gained";
  if (changes & IN.noise) return "noise";
  return isAnswered(base) ? "both" : "neither";
}

function pointAt(compared: Compared, pair: number, metric: Scatter["metric"]): Point | null {
  const changes = compared.changes[pair];
  const basePosition = compared.basePositions[pair];
  const headPosition = compared.headPositions[pair];
  const base = compared.base.get(basePosition);
  const head = compared.head.get(headPosition);
  if (!base || !head || changes & (IN.holes | IN.incomparable | IN.unconfirmed)) return null;
  // How far a search got before it gave up says more about the machine than about the search.
  if (metric === "explored" && !bothAnswered(base, head)) return null;
  const before = metric === "time" ? base.cpuMs : base.explored;
  const after = metric === "time" ? head.cpuMs : head.explored;
  if (before === null || after === null) return null;
  const least = metric === "time" ? LEAST.cpuMs : LEAST.count;
  return {
    base: Math.max(before, least),
    head: Math.max(after, least),
    basePosition,
    headPosition,
    outcome: outcomeOf(changes, base),
    baseGaveUp: !isAnswered(base),
    headGaveUp: !isAnswered(head),
  };
}

/** Keeps the items with the highest scores, in space for twice their number. */
class Best<Item> {
  private entries: { score: number; item: Item }[] = [];
  private bar = -Infinity;

  constructor(private readonly size: number) {}

  offer(score: number, item: Item): void {
    if (score <= this.bar || this.size === 0) return;
    this.entries.push({ score, item });
    if (this.entries.length < 2 * this.size) return;
    this.trim();
    this.bar = this.entries[this.size - 1].score;
  }

  private trim(): void {
    this.entries = this.entries.sort((a, b) => b.score - a.score).slice(0, this.size);
  }

  items(): Item[] {
    this.trim();
    return this.entries.map((entry) => entry.item);
  }
}

/** At most `limit` points: those that a reader would look for, then a seeded sample that shows the bulk. */
export function* scatter(
  compared: Compared,
  metric: Scatter["metric"],
  limit: number,
): Steps<{ total: number; points: Point[] }> {
  const random = new Random(SEED);
  const notable = new Best<Point>(Math.ceil(limit * NOTABLE_SHARE));
  const sample = new Best<Point>(limit);
  let total = 0;
  for (let pair = 0; pair < compared.changes.length; pair++) {
    if ((pair + 1) % PUZZLES_PER_STEP === 0) yield;
    const point = pointAt(compared, pair, metric);
    if (!point) continue;
    total++;
    // The difference counts beside the ratio, or the jitter of trivial puzzles would crowd out the hard ones.
    const distance = Math.abs(Math.log(point.head / point.base)) + Math.log1p(Math.abs(point.head - point.base));
    notable.offer(OUTCOME_WEIGHT[point.outcome] + distance, point);
    sample.offer(random.fraction(), point);
  }
  const points = [...new Set([...notable.items(), ...sample.items()])].slice(0, limit);
  return { total, points: points.sort((a, b) => a.headPosition - b.headPosition) };
}
