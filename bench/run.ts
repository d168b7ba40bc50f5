// Runs the benchmarks that docs/benchmarks.md describes.
import { existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { describeMachine } from "@solveyard/runner";
import type { Figure, Suite } from "./harness.ts";
import { exitStatusOf, markOf } from "./judging.ts";

const USAGE = "npm run bench -- CORPUS [SUITE...] [--jobs N] [--size N] [--rounds N] [--rows PATTERN] [--against DIR]";
const TEXT = { type: "string" } as const;
const SUITES = new URL("suites/", import.meta.url);
const available = readdirSync(SUITES).map((file) => file.replace(/\.ts$/, ""));

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { jobs: TEXT, size: TEXT, rounds: TEXT, rows: TEXT, against: TEXT },
});
const [folder, ...chosen] = positionals;
const pathOf = (given: string): string => resolve(process.env.INIT_CWD ?? ".", given);
const corpus = pathOf(folder ?? "");
const against = values.against && pathOf(values.against);
const rows = new RegExp(values.rows ?? "");
const jobs = Number(values.jobs ?? 1);
const [size, rounds] = [values.size, values.rounds].map((given) => (given === undefined ? undefined : Number(given)));

if (
  !folder ||
  !existsSync(corpus) ||
  !(jobs >= 1) ||
  !((size ?? 1) > 0) ||
  !((rounds ?? 1) >= 1) ||
  (against !== undefined && !existsSync(join(against, "dist/solveyard.js"))) ||
  chosen.some((name) => !available.includes(name))
) {
  console.error(`Usage: ${USAGE}\nThe suites: ${available.join(", ")}`);
  process.exit(2);
}

const figures: Figure[] = [];

function report(figure: Figure): void {
  const { work, measured, peer = "", target = "" } = figure;
  figures.push(figure);
  console.log(`| ${work} | ${measured} | ${peer} | ${target} | ${markOf(figure)} |`);
}

console.log(`${describeMachine()}, ${availableParallelism()} cores, --jobs ${jobs}`);
for (const name of chosen.length > 0 ? chosen : available) {
  console.log(`\n## ${name}\n\n| Work | Solveyard | Peer | Target | |\n|---|---|---|---|---|`);
  const suite: Suite = (await import(new URL(`${name}.ts`, SUITES).href)).default;
  const scratch = mkdtempSync(join(tmpdir(), "solveyard-bench-"));
  try {
    await suite({ corpus, jobs, size, rounds, rows, against, scratch, report });
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
process.exitCode = exitStatusOf(figures);
