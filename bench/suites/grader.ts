// The grader of a training loop: one row's round trip, rows in bulk, and partial credit.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { streamedValues } from "@solveyard/intake/stream";
import { Random } from "@solveyard/solver";
import { jsonLines, solveyard } from "../../test/support/command.ts";
import { type BenchContext, COMMAND, median, secondsFor, solve } from "../harness.ts";
import { onRig } from "../platform/rig.ts";

const LEVELS = "boxoban/unfiltered-test-000.txt";
const ROUND_TRIPS = 5000;
const REQUESTS = 200;
const BULK = 100_000;
const ANALYZED = 10_000;
const STRAY_MOVES = 10;
const TARGET = { roundTripMs: 1, bulkSeconds: 2, analyzedPerSecond: 1000 };

interface Level {
  puzzle: string;
  solution: string;
}

interface Grade {
  valid: boolean;
  remaining: number | null;
  deadAt: number | null;
}

/** Every second attempt is a solution. The others follow one for a while, and then stray at random. */
function attemptsAt(levels: Level[], count: number): Level[] {
  const random = new Random(1);
  return Array.from({ length: count }, (_, at) => {
    const { puzzle, solution } = levels[(at >> 1) % levels.length];
    const stray = Array.from({ length: STRAY_MOVES }, () => "lurd"[random.below(4)]).join("");
    return { puzzle, solution: at % 2 === 0 ? solution : solution.slice(0, random.below(solution.length)) + stray };
  });
}

function linesOf(rows: object[]): string[] {
  return rows.map((row) => `${JSON.stringify(row)}\n`);
}

async function medianMs(rows: string[], send: (row: string) => Promise<unknown>): Promise<number> {
  const seconds: number[] = [];
  for (const row of rows) seconds.push(await secondsFor(() => send(row)));
  return 1000 * median(seconds);
}

async function roundTripMs(rows: string[]): Promise<number> {
  const child = spawn(process.execPath, [COMMAND, "verify", "--answers", "-", "--lenient", "--json"]);
  const grades = streamedValues<Grade>(child.stdout)[Symbol.asyncIterator]();
  const ms = await medianMs(rows, async (row) => {
    child.stdin.write(row);
    if ((await grades.next()).done) throw new Error("the grader has ended");
  });
  child.stdin.end();
  await once(child, "exit");
  return ms;
}

/** The seconds include the command's start. */
async function graded(rows: object[], args: string[]): Promise<[number, Grade[]]> {
  const input = linesOf(rows).join("");
  const startedAt = performance.now();
  const { stdout, stderr } = await solveyard(["verify", ...args, "--answers", "-", "--lenient", "--json"], { input });
  const seconds = (performance.now() - startedAt) / 1000;
  const grades = jsonLines<Grade>(stdout);
  if (grades.length !== rows.length || grades.some(({ valid }, at) => !valid && at % 2 === 0))
    throw new Error(`the grades are wrong: ${stderr}`);
  return [seconds, grades];
}

export default async function grader({ corpus, jobs, report }: BenchContext): Promise<void> {
  const file = join(corpus, LEVELS);
  const boards = readFileSync(file, "utf8").match(/(^#.*\n?)+/gm) ?? [];
  const levels = (await solve([file], jobs)).map(({ solution }, at) => ({
    puzzle: boards[at],
    solution: solution ?? "",
  }));
  const attempts = attemptsAt(levels, BULK);

  const ms = await roundTripMs(linesOf(attempts.slice(0, ROUND_TRIPS)));
  const trip = { measured: `${ms.toFixed(2)} ms`, target: `${TARGET.roundTripMs} ms`, met: ms < TARGET.roundTripMs };
  report({ work: "A row's round trip on a pipe, median", ...trip });

  const named = attempts.map(({ solution }, at) => ({ position: ((at >> 1) % levels.length) + 1, solution }));
  const [seconds] = await graded(named, [file]);
  const bulk = { target: `${TARGET.bulkSeconds} s`, met: seconds <= TARGET.bulkSeconds };
  report({ work: "100,000 rows that name their levels", measured: `${seconds.toFixed(1)} s`, ...bulk });
  const [ownSeconds] = await graded(attempts, []);
  report({ work: "100,000 rows that bring their levels", measured: `${ownSeconds.toFixed(1)} s` });

  for (const by of ["moves", "pushes"]) {
    const [spent, grades] = await graded(attempts.slice(0, ANALYZED), ["--analyze", "--by", by]);
    const unknown = grades.filter(({ remaining, deadAt }) => remaining === null && deadAt === null).length;
    report({
      work: `Attempts a second with --analyze --by ${by}`,
      measured: `${Math.round(ANALYZED / spent)}, with ${unknown} unknown`,
      target: String(TARGET.analyzedPerSecond),
      met: ANALYZED / spent >= TARGET.analyzedPerSecond,
    });
  }

  await onRig("embedded", async ({ api }) => {
    const post = (body: string): Promise<string> => api.text("/grades?lenient=true", { method: "POST", body });
    const requestMs = await medianMs(linesOf(attempts.slice(0, REQUESTS)), post);
    report({ work: "One row by POST /grades, median", measured: `${requestMs.toFixed(1)} ms` });
  });
}
