// The families of structured formulas that the benchmark makes. Their sizes were chosen by MiniSat's times alone.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Random } from "@solveyard/solver";
import { factoring, lifeModel, multiplierMiter, queueModel, sorterMiter } from "./circuits.ts";
import { Logic, times } from "./logic.ts";
import { blocksWorld, graphColouring, latinSquare, slidingTiles } from "./puzzles.ts";

const SEEDS = 4;

export interface Family {
  name: string;
  /** No setting of `cdcl` was chosen by its results on such a family. */
  isHeldOut: boolean;
  build(logic: Logic, size: number, random: Random): void;
  size: number;
}

export const FAMILIES: Family[] = [
  { name: "multiplier-miter", isHeldOut: false, build: multiplierMiter, size: 8 },
  { name: "factoring", isHeldOut: false, build: factoring, size: 17 },
  { name: "queue-model", isHeldOut: false, build: queueModel, size: 14 },
  { name: "sliding-tiles", isHeldOut: false, build: slidingTiles, size: 34 },
  { name: "graph-colouring", isHeldOut: false, build: graphColouring, size: 120 },
  { name: "sorter-miter", isHeldOut: true, build: sorterMiter, size: 7 },
  { name: "life-model", isHeldOut: true, build: lifeModel, size: 8 },
  { name: "blocks-world", isHeldOut: true, build: blocksWorld, size: 17 },
  { name: "latin-square", isHeldOut: true, build: latinSquare, size: 40 },
];

/** Writes one formula for each seed, and returns the files. */
export function writeFamily({ name, build, size }: Family, folder: string): string[] {
  return times(SEEDS, (seed) => {
    const [logic, random, file] = [new Logic(), new Random(seed), join(folder, `${name}-${seed}.cnf`)];
    build(logic, size, random);
    writeFileSync(file, logic.toDimacs(random));
    return file;
  });
}
