import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { BUILT_IN } from "@solveyard/built-in-kinds";
import { type Kind, textSource } from "@solveyard/solver";
import { type BenchContext, type BenchResult, COMMAND, solve } from "../harness.ts";
import { cpuSeconds, installedPeers } from "./sat.ts";

const EVERY = 5;
const LAST = 150;
const LIMIT = ["--time-limit", "5s"];
const READ_LIMITS = { puzzlesLeft: Infinity, maxPuzzles: Infinity, maxXmlDepth: Infinity };

function sampleLevels(collection: string): string[] {
  const sokoban = BUILT_IN.find("sokoban") as Kind;
  return [...sokoban.parse(textSource(readFileSync(collection)), READ_LIMITS)]
    .filter((_, at) => (at + 1) % EVERY === 0 && at < LAST)
    .flatMap((reading) => (reading.type === "puzzle" ? [sokoban.print(reading.puzzle)] : []));
}

/** Writes the formula of a solved level at the horizon where we found its plan, and returns the file. */
function encode(levels: string, { index, stats }: BenchResult): string {
  const args = [COMMAND, "encode", levels, "--index", String(index), "--horizon", String(stats.horizon)];
  const file = `${levels}.${index}.cnf`;
  writeFileSync(file, execFileSync(process.execPath, args, { maxBuffer: Infinity }));
  return file;
}

export default async function sokobanSat({ corpus, jobs, scratch, report }: BenchContext): Promise<void> {
  const levels = join(scratch, "sample.xsb");
  writeFileSync(levels, sampleLevels(join(corpus, "sokoban/microban-1.txt")).join("\n\n"));
  const results = await solve([levels, "--solver", "sat", ...LIMIT], jobs);
  const solved = results.filter(({ status }) => status === "solved");
  report({
    work: "Microban I levels 5, 10 … 150 as SAT, 5 s each",
    measured: `${solved.length} of ${results.length}, those in ${cpuSeconds(solved).toFixed(1)} s`,
    peer: "13 (recorded: the best of Bofill et al.'s encodings, with CaDiCaL)",
    target: "all",
    met: solved.length === results.length,
  });

  const formulas = solved.map((result) => encode(levels, result));
  for (const { name, flags } of formulas.length > 0 ? installedPeers() : []) {
    const theirs = await solve([...formulas, ...flags, ...LIMIT], jobs);
    const count = (status: string): number => theirs.filter((result) => result.status === status).length;
    report({
      work: `The last formula of each solved level, given to ${name} for 5 s`,
      measured: `${formulas.length} satisfiable`,
      peer: `${count("solved")} satisfiable, ${count("gave-up")} undecided, in ${cpuSeconds(theirs).toFixed(1)} s`,
      target: "none refuted",
      met: count("unsolvable") === 0,
      wrong: count("unsolvable") > 0,
    });
  }
}
