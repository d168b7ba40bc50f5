// How often a verdict is wrong: an alarm between two builds of the same solver, or no alarm at a known fault. Each rate
// is taken on simulated runs, and on real runs that compete for the machine's cores. Faults that no chance excuses are
// planted in a real solver, and followed from end to end.
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { BUILT_IN } from "@solveyard/built-in-kinds";
import { FileResult } from "@solveyard/contracts";
import { kindNamed } from "@solveyard/intake";
import { Random } from "@solveyard/solver";
import { faultsThroughFiles, faultsThroughServer } from "../../test/support/planted-faults.ts";
import { Scratch } from "../../test/support/scratch.ts";
import {
  detectionRate,
  type Fault,
  falseAlarmRate,
  losses,
  silenceRate,
  slowdown,
  type Trial,
} from "../calibration.ts";
import { type BenchContext, solve } from "../harness.ts";

const KIND = kindNamed(BUILT_IN, "sokoban");
const FEW = 40;
const MANY = 400;
const SLOWDOWN = 1.5;
const LOST_ONE_IN = 20;
const MOST_FALSE_ALARMS = 0.05;
const LEAST_DETECTION = 0.95;

const SIMULATED_TRIALS = 1000;
/** Standard deviations of logarithms: of a puzzle's difficulty, of one time, and of a whole run's speed. */
const SIMULATED = { medianMs: 100, difficulty: 1.2, jitter: 0.2, drift: 0.05, limitMs: 500 };

/** Each round starts two runs for every core at once, so that the runs themselves keep the machine busy. */
const ROUNDS = 6;
const RUNS_PER_ROUND = Math.min(8, 2 * availableParallelism());
/** About a quarter of the levels take `bfs` longer, so that many lie near the limit. */
const REAL_LIMIT = "20ms";

function logNormal(random: Random, deviation: number): number {
  const normal = Math.sqrt(-2 * Math.log(1 - random.fraction())) * Math.cos(2 * Math.PI * random.fraction());
  return Math.exp(deviation * normal);
}

function simulatedTrial(puzzles: number, timeLimitMs: number, random: Random): Trial {
  const blank = FileResult.parse({
    file: "",
    index: 1,
    kind: KIND.name,
    hash: "",
    solver: "simulated",
    status: "solved",
  });
  const needs = Array.from({ length: puzzles }, () => SIMULATED.medianMs * logNormal(random, SIMULATED.difficulty));
  const run = (): FileResult[] => {
    const results = needs.map((ms, index) => {
      return { ...blank, hash: String(index), timeLimitMs, cpuMs: ms * logNormal(random, SIMULATED.jitter) };
    });
    return slowdown(logNormal(random, SIMULATED.drift))(results);
  };
  return [run(), run()];
}

function* simulatedTrials(puzzles: number, timeLimitMs: number): Iterable<Trial> {
  const random = new Random(puzzles);
  for (let trial = 0; trial < SIMULATED_TRIALS; trial++) yield simulatedTrial(puzzles, timeLimitMs, random);
}

async function realRounds(args: string[]): Promise<FileResult[][][]> {
  const run = async (): Promise<FileResult[]> => (await solve(args)).map((result) => FileResult.parse(result));
  const rounds: FileResult[][][] = [];
  while (rounds.length < ROUNDS) rounds.push(await Promise.all(Array.from({ length: RUNS_PER_ROUND }, run)));
  return rounds;
}

/** Every ordered pair of runs of one round, or else of different rounds. */
function pairsOf(rounds: FileResult[][][], sideBySide: boolean): Trial[] {
  const runs = rounds.flatMap((round) => round.map((results) => ({ round, results })));
  return runs.flatMap((base) =>
    runs
      .filter((head) => head !== base && (head.round === base.round) === sideBySide)
      .map((head): Trial => [base.results, head.results]),
  );
}

function percent(rate: number): string {
  return `${(100 * rate).toFixed(1)}%`;
}

function calibrate({ report }: BenchContext, runs: string, trials: Trial[], faultName: string, fault: Fault): void {
  const alarms = falseAlarmRate(KIND, trials);
  const detected = detectionRate(KIND, trials, fault);
  const work = `${runs}, ${trials[0][0].length} puzzles, ${trials.length} pairs`;
  report({
    work: `${work}: false alarms`,
    measured: percent(alarms),
    target: `under ${percent(MOST_FALSE_ALARMS)}`,
    met: alarms < MOST_FALSE_ALARMS,
  });
  report({
    work: `${work}: ${faultName} detected`,
    measured: `${percent(detected)}; missed with no warning: ${percent(silenceRate(KIND, trials, fault))}`,
    target: `at least ${percent(LEAST_DETECTION)}`,
    met: detected >= LEAST_DETECTION,
  });
}

async function plantFaults({ report }: BenchContext): Promise<void> {
  const scratch = new Scratch();
  try {
    const store = { SOLVEYARD_DATA: scratch.folder() };
    const faults = [...(await faultsThroughFiles(scratch)), ...(await faultsThroughServer(scratch, store))];
    for (const { fault, through, truth, said } of faults) {
      report({
        work: `${fault}, through ${through}`,
        measured: said,
        target: truth,
        met: said === truth,
        wrong: said !== truth,
      });
    }
  } finally {
    await scratch.close();
  }
}

export default async function verdicts(context: BenchContext): Promise<void> {
  await plantFaults(context);
  const calibrateBoth = (runs: string, few: Trial[], many: Trial[]): void => {
    calibrate(context, runs, few, `a ${SLOWDOWN}× slowdown`, slowdown(SLOWDOWN));
    calibrate(context, runs, many, `one puzzle in ${LOST_ONE_IN} lost`, losses(LOST_ONE_IN, new Random(1)));
  };
  calibrateBoth("Simulated", [...simulatedTrials(FEW, Infinity)], [...simulatedTrials(MANY, SIMULATED.limitMs)]);

  const levels = [join(context.corpus, "boxoban", "hard-001.txt"), "--solver", "bfs"];
  const many = await realRounds([...levels, "--only", `1-${MANY}`, "--time-limit", REAL_LIMIT]);
  const hardest = many[0][0].filter(({ status }) => status !== "solved").slice(0, FEW);
  if (hardest.length < FEW) throw new Error(`this machine is too fast: lower the limit of ${REAL_LIMIT}`);
  const few = await realRounds([...levels, "--only", hardest.map(({ position }) => position).join()]);
  calibrateBoth("Real, side by side", pairsOf(few, true), pairsOf(many, true));
  calibrateBoth("Real, at different times", pairsOf(few, false), pairsOf(many, false));
}
