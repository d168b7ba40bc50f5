// Usage: npm run bench -- CORPUS [SUITE...] [--jobs N] [--size N]
import { existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { describeMachine } from "@solveyard/runner";
import type { Figure, Suite } from "./harness.ts";
import { exitStatusOf, markOf } from "./judging.ts";

const SUITES = new URL("suites/", import.meta.url);
const available = readdirSync(SUITES).map((file) => file.replace(/\.ts$/, ""));

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { jobs: { type: "string" }, size: { type: "string" } },
});
const [folder, ...chosen] = positionals;
const corpus = resolve(process.env.INIT_CWD ?? ".", folder ?? "");
const jobs = Number(values.jobs ?? 1);
const size = values.size === undefined ? undefined : Number(values.size);

if (
  !folder ||
  !existsSync(corpus) ||
  !(jobs >= 1) ||
  !((size ?? 1) > 0) ||
  chosen.some((name) => !available.includes(name))
) {
  console.error(`Usage: npm run bench -- CORPUS [SUITE...] [--jobs N] [--size N]\nThe suites: ${available.join(", ")}`);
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
    await suite({ corpus, jobs, size, scratch, report });
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
process.exitCode = exitStatusOf(figures);
