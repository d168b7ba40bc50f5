// How many `unsolvable` verdicts on random levels the checker confirms.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Random } from "@solveyard/solver";
import { type BenchContext, solve } from "../harness.ts";

const LEVELS = 1000;
const SEED = 2;
const LEAST_SIDE = 6;
const MOST_SIDE = 10;
const MOST_BOXES = 8;
const MOST_WALL_SHARE = 0.25;
const TARGET_PERCENT = 99;

/** Whether a box may start on this square. */
type Placing = (square: number, signs: string[], width: number) => boolean;

const anywhere: Placing = () => true;

/** Most boxes that are strewn anywhere are dead by themselves, which is easy to confirm. */
const offTheWalls: Placing = (square, signs, width) =>
  [-1, 1, -width, width].every((step) => signs[square + step] !== "#");

/** A room with random walls, boxes and goals, or null if they do not fit. Walls may cut it up and so make it invalid. */
function strew(random: Random, mayHoldBox: Placing): string | null {
  const [width, height] = [0, 1].map(() => LEAST_SIDE + random.below(MOST_SIDE - LEAST_SIDE + 1));
  const wallShare = MOST_WALL_SHARE * random.fraction();
  const signs = Array.from({ length: width * height }, (_, square): string => {
    const isEdge = square < width || square >= width * (height - 1) || (square + 1) % width < 2;
    return isEdge || random.fraction() < wallShare ? "#" : " ";
  });
  const count = 1 + random.below(MOST_BOXES);
  for (const sign of `${"$".repeat(count)}${".".repeat(count)}@`) {
    const free = [...signs.keys()].filter((at) => signs[at] === " " && (sign !== "$" || mayHoldBox(at, signs, width)));
    if (free.length === 0) return null;
    signs[free[random.below(free.length)]] = sign;
  }
  return signs.map((sign, square) => ((square + 1) % width === 0 ? `${sign}\n` : sign)).join("");
}

export default async function sokobanDead({ jobs, scratch, report }: BenchContext): Promise<void> {
  const random = new Random(SEED);
  for (const [where, placing] of Object.entries({ anywhere, "off the walls": offTheWalls })) {
    const levels: string[] = [];
    while (levels.length < LEVELS) {
      const level = strew(random, placing);
      if (level !== null) levels.push(level);
    }
    const file = join(scratch, "random.xsb");
    writeFileSync(file, levels.join("\n"));
    const results = await solve([file, "--time-limit", "1s"], jobs);
    const count = (status: string): number => results.filter((result) => result.status === status).length;
    const checked = results.filter(({ status, evidence }) => status === "unsolvable" && evidence === "checked").length;
    report({
      work: `Dead levels among ${LEVELS} random ones of up to 10×10, boxes ${where}`,
      measured: `${checked} of ${count("unsolvable")} checked; ${count("gave-up")} undecided, ${count("solved")} solved, ${count("invalid")} invalid, ${count("error")} errors`,
      target: `at least ${TARGET_PERCENT}%, and no error`,
      // An undecided level may be dead, so it counts as a miss.
      met: checked * 100 >= (count("unsolvable") + count("gave-up")) * TARGET_PERCENT && count("error") === 0,
    });
  }
}
