// `generate`'s speed and spread, how well `difficulty` ranks Boxoban's sets, and the speed of `analyze`.
import { join } from "node:path";
import type { Analysis, Generated } from "@solveyard/runner/study";
import { type BenchContext, linesFrom, median, secondsFor } from "../harness.ts";

const LEVELS = 4000;
const TARGET_SECONDS = 20;
/** The formula for difficulty was chosen on the first 300 levels of the first two files, and on hard-000. */
const HELD_OUT = { unfiltered: "unfiltered-test-000.txt", medium: "medium-valid-000.txt", hard: "hard-001.txt" };
const HELD_OUT_LEVELS = "301-1000";

function spreadOf(values: number[]): string {
  const sorted = values.toSorted((a, b) => a - b);
  return [0, 0.25, 0.5, 0.75, 1].map((share) => sorted[Math.round(share * (sorted.length - 1))]).join(", ");
}

/** The chance that a value from the second list is above one from the first. A tie counts half. */
function areaUnderCurve(easier: number[], harder: number[]): string {
  let wins = 0;
  for (const low of easier) for (const high of harder) wins += (1 + Math.sign(high - low)) / 2;
  return (wins / easier.length / harder.length).toFixed(2);
}

async function generating({ report }: BenchContext): Promise<void> {
  let levels: Generated[] = [];
  const seconds = await secondsFor(async () => {
    levels = await linesFrom(`generate sokoban --count ${LEVELS} --by moves --length 40..60 --jobs 2`.split(" "));
  });
  report({
    work: `Generate ${LEVELS} levels of 10×10 with four boxes and 40 to 60 moves, on two cores`,
    measured: `${seconds.toFixed(1)} s`,
    target: `${TARGET_SECONDS} s`,
    met: seconds <= TARGET_SECONDS,
  });
  const rooms = levels.map(({ puzzle }) => puzzle.replace(/[^#\n]/g, " "));
  report({ work: "Their distinct rooms, by the walls alone", measured: String(new Set(rooms).size) });
  const spreads = {
    "floor squares": rooms.map((room) => room.split(" ").length - 1),
    moves: levels.map(({ moves }) => Number(moves)),
    pushes: levels.map(({ pushes }) => Number(pushes)),
  };
  for (const [name, values] of Object.entries(spreads))
    report({ work: `Their ${name}: least, quartiles and most`, measured: spreadOf(values) });
}

async function analysing({ corpus, jobs, report }: BenchContext): Promise<void> {
  const sets: Record<string, Analysis[]> = {};
  for (const [name, file] of Object.entries(HELD_OUT)) {
    const args = ["analyze", join(corpus, "boxoban", file), "--only", HELD_OUT_LEVELS, "--by", "moves"];
    const seconds = await secondsFor(async () => {
      sets[name] = await linesFrom([...args, "--jobs", String(jobs)]);
    });
    const difficulty = median(sets[name].map((level) => Number(level.difficulty)));
    const measured = `${Math.round(sets[name].length / seconds)} levels a second; median difficulty ${difficulty}`;
    report({ work: `Analyse Boxoban ${name}, held out`, measured });
  }
  for (const [easier, harder] of [
    ["unfiltered", "medium"],
    ["medium", "hard"],
    ["unfiltered", "hard"],
  ]) {
    const areaBy = (label: "difficulty" | "distance"): string =>
      areaUnderCurve(
        sets[easier].map((level) => Number(level[label])),
        sets[harder].map((level) => Number(level[label])),
      );
    report({
      work: `The chance that difficulty ranks a ${harder} level above one of ${easier}`,
      measured: areaBy("difficulty"),
      peer: `the fewest moves: ${areaBy("distance")}`,
    });
  }
}

export default async function study(context: BenchContext): Promise<void> {
  await generating(context);
  await analysing(context);
}
