// The families of structured formulas that the benchmark makes. Each `size` was chosen by MiniSat's times alone.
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
  /** For a formula of some seconds, on which threads can show their gain. */
  largeSize: number;
}

export const FAMILIES: Family[] = [
  { name: "multiplier-miter", isHeldOut: false, build: multiplierMiter, size: 8, largeSize: 10 },
  { name: "factoring", isHeldOut: false, build: factoring, size: 17, largeSize: 20 },
  { name: "queue-model", isHeldOut: false, build: queueModel, size: 14, largeSize: 18 },
  { name: "sliding-tiles", isHeldOut: false, build: slidingTiles, size: 34, largeSize: 40 },
  { name: "graph-colouring", isHeldOut: false, build: graphColouring, size: 120, largeSize: 150 },
  { name: "sorter-miter", isHeldOut: true, build: sorterMiter, size: 7, largeSize: 8 },
  { name: "life-model", isHeldOut: true, build: lifeModel, size: 8, largeSize: 9 },
  { name: "blocks-world", isHeldOut: true, build: blocksWorld, size: 17, largeSize: 20 },
  { name: "latin-square", isHeldOut: true, build: latinSquare, size: 45, largeSize: 50 },
];

function writeFormula({ name, build }: Family, size: number, seed: number, folder: string): string {
  const [logic, random, file] = [new Logic(), new Random(seed), join(folder, `${name}-${size}-${seed}.cnf`)];
  build(logic, size, random);
  writeFileSync(file, logic.toDimacs(random));
  return file;
}

/** Writes one formula for each seed, and returns the files. */
export function writeFamily(family: Family, folder: string): string[] {
  return times(SEEDS, (seed) => writeFormula(family, family.size, seed, folder));
}

export function writeLarge(family: Family, folder: string): string {
  return writeFormula(family, family.largeSize, 0, folder);
}
