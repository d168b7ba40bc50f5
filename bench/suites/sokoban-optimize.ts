// The solver `optimize` beside YASO's recorded results, from the same starting solutions to XSokoban levels.
import { join } from "node:path";
import { type BenchContext, type BenchResult, mean, readTable, solve } from "../harness.ts";

const MEASURES = ["pushes", "moves"] as const;
type Measure = (typeof MEASURES)[number];

/** A row of `yaso.csv`: what YASO made of one start in 10 s. */
type Recorded = Record<"index" | "by" | Measure | `start_${Measure}`, string>;

const LIMITS = [
  { seconds: 2, target: "no longer than YASO's", meets: (ratio: number): boolean => ratio <= 1 },
  { seconds: 10, target: "shorter than YASO's", meets: (ratio: number): boolean => ratio < 1 },
];

/** One level's length at the start, after `optimize`, and after YASO. */
interface Lengths {
  start: number;
  ours: number;
  theirs: number;
  /** The levels whose XSokoban number divides by 4 are never tuned on. */
  isHeldOut: boolean;
}

function lengthsOf(result: BenchResult, recorded: Recorded[], by: Measure): Lengths {
  const row = recorded.find((row) => row.by === by && Number(row.index) === result.index);
  const ours = result[by];
  const start = Number(row?.[`start_${by}`]);
  if (!row || ours === null || result.stats[by === "pushes" ? "startPushes" : "startMoves"] !== start) {
    throw new Error(`${result.title} did not end as solved from YASO's start: ${result.message ?? result.status}`);
  }
  return { start, ours, theirs: Number(row[by]), isHeldOut: Number(result.title?.match(/\d+/)?.[0]) % 4 === 0 };
}

/** By the geometric mean. */
function shareLeft(levels: Lengths[], by: "ours" | "theirs"): number {
  return Math.exp(mean(levels.map((level) => Math.log(level[by] / level.start))));
}

function describe(levels: Lengths[], by: "ours" | "theirs"): string {
  const heldOut = levels.filter(({ isHeldOut }) => isHeldOut);
  return `${shareLeft(levels, by).toFixed(3)} (${shareLeft(heldOut, by).toFixed(3)} on the ${heldOut.length} held out)`;
}

export default async function run({ corpus, jobs, report }: BenchContext): Promise<void> {
  const folder = join(corpus, "../baselines/optimize");
  const recorded = readTable(join(folder, "yaso.csv"), ["index", "by", ...MEASURES, "start_pushes", "start_moves"]);
  for (const { seconds, target, meets } of LIMITS) {
    for (const by of MEASURES) {
      const flags = ["--solver", "optimize", "--option", `by=${by}`, "--time-limit", `${seconds}s`];
      const results = await solve([join(folder, "starts.sok"), ...flags], jobs);
      const levels = results.map((result) => lengthsOf(result, recorded, by));
      const shorter = levels.filter(({ ours, theirs }) => ours < theirs).length;
      const longer = levels.filter(({ ours, theirs }) => ours > theirs).length;
      const proved = results.filter(({ optimal }) => optimal !== null).length;
      report({
        work: `Share of the ${by} left after ${seconds} s, ${levels.length} XSokoban solutions`,
        measured: `${describe(levels, "ours")}; ${shorter} shorter than YASO's, ${longer} longer, ${proved} proved`,
        peer: `YASO in 10 s (recorded): ${describe(levels, "theirs")}`,
        target,
        met: meets(shareLeft(levels, "ours") / shareLeft(levels, "theirs")),
      });
    }
  }
}
