// Grading and importing a model's attempts at 100,000 Boxoban levels.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Random } from "@solveyard/solver";
import { jsonLines, solveyard } from "../../test/support/command.ts";
import { type BenchContext, median, secondsFor, solve } from "../harness.ts";
import { percentile, poll } from "../platform/polling.ts";
import { onRig } from "../platform/rig.ts";
import { variantsOf } from "../variants.ts";

const COUNT = 100_000;
const BOXOBAN = ["boxoban/unfiltered-test-000.txt", "boxoban/medium-valid-000.txt"];
const ROUNDS = 3;
const TARGET_SECONDS = 5;

/** Every second answer is a solver's. The others lack one move, and most of those fail. */
function attemptsFrom(solutions: string[]): string[] {
  const random = new Random(1);
  return solutions.map((solution, at) => {
    const cut = random.below(solution.length);
    return at % 2 === 0 ? solution : solution.slice(0, cut) + solution.slice(cut + 1);
  });
}

async function gradingSeconds(levels: string, answers: string, flags: string[]): Promise<number> {
  const rounds: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const startedAt = performance.now();
    const { stdout, stderr } = await solveyard(["verify", levels, "--answers", answers, "--json", ...flags]);
    rounds.push((performance.now() - startedAt) / 1000);
    const grades = jsonLines<{ valid: boolean }>(stdout);
    const right = grades.length === COUNT && grades.every(({ valid }, at) => valid || at % 2 === 1);
    if (!right || grades.every(({ valid }) => valid)) throw new Error(`the grades are wrong: ${stderr}`);
  }
  return median(rounds);
}

async function measureImport({ report }: BenchContext, levels: string, answers: string): Promise<void> {
  await onRig("embedded", async ({ api }) => {
    const { id } = await api.upload(readFileSync(levels));
    const request = { method: "POST", body: readFileSync(answers) };
    const importing = secondsFor(() => api.text(`/imports?collectionId=${id}&solver=model`, request));
    const [waits] = await poll([`${api.url}/api/v1/collections`], 1, importing);
    report({ work: "Importing them, embedded", measured: `${(await importing).toFixed(1)} s` });
    report({ work: "Longest wait of another client meanwhile", measured: `${percentile(waits, 1).toFixed(0)} ms` });
    const exporting = await secondsFor(() => api.text(`/collections/${id}/best/export?puzzle=true`));
    report({ work: "Exporting the best known results with their puzzles", measured: `${exporting.toFixed(1)} s` });
  });
}

export default async function answers(context: BenchContext): Promise<void> {
  const { corpus, scratch, jobs, report } = context;
  const [levels, jsonl, csv] = ["variants.txt", "attempts.jsonl", "attempts.csv"].map((name) => join(scratch, name));
  const originals = BOXOBAN.map((file) => readFileSync(join(corpus, file), "utf8")).join("\n");
  writeFileSync(levels, variantsOf(originals, COUNT).join(""));
  const attempts = attemptsFrom((await solve([levels], jobs)).map(({ solution }) => solution ?? ""));
  writeFileSync(jsonl, attempts.map((solution, at) => `${JSON.stringify({ position: at + 1, solution })}\n`).join(""));
  writeFileSync(csv, `position,solution\n${attempts.map((solution, at) => `${at + 1},${solution}\n`).join("")}`);
  for (const [name, file, ...flags] of [
    ["JSON Lines", jsonl],
    ["CSV", csv],
    ["JSON Lines, lenient", jsonl, "--lenient"],
  ]) {
    const seconds = await gradingSeconds(levels, file, flags);
    const work = `Grading 100,000 answers to variants of Boxoban levels, ${name}`;
    report({ work, measured: `${seconds.toFixed(1)} s`, target: `${TARGET_SECONDS} s`, met: seconds < TARGET_SECONDS });
  }
  await measureImport(context, levels, jsonl);
}
