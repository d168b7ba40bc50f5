// The solver `auto` on whole collections, beside the recorded figures of Festival and YASS.
import { join, relative } from "node:path";
import { type BenchContext, type BenchResult, isSolved, mean, median, readTable, solve, sum } from "../harness.ts";

const LIMITS = ["--solver", "auto", "--time-limit", "10s", "--memory-limit", "2GB"];
const PEERS = { festival: "Festival", yass: "YASS" };

const MICROBAN = "sokoban/microban-1.txt";
const HEADLINES = [
  { name: "XSokoban", file: "sokoban/xsokoban.xsb", target: 90 },
  { name: "Sasquatch I", file: "sokoban/sasquatch-1.txt", target: 33 },
  { name: "Microban I", file: MICROBAN, target: 155 },
];
const OTHERS = [
  { name: "Sasquatch II", file: "sokoban/sasquatch-2.txt" },
  { name: "Microban II", file: "sokoban/microban-2.txt" },
  { name: "SokEvo", file: "sokoban/sokevo.sok" },
  { name: "YASGen", file: "sokoban/yasgen.sok" },
  { name: "Disciple", file: "sokoban/disciple.sok" },
  { name: "dh5", file: "sokoban/dh5.sok" },
];
const BOXOBAN = [0, 1, 2, 3].map((part) => `boxoban/hard-00${part}.txt`);
const MOST_PERCENT_ABOVE_OPTIMUM = 5;
const MOST_BOXOBAN_MS = 1;

type Row = Record<string, string>;

/** One solver's answer to one level. `file` is relative to the corpus. */
interface Score {
  file: string;
  index: number;
  solved: boolean;
  cpuMs: number;
  pushes: number;
}

function scoreOfRow(row: Row): Score {
  const cpuMs = Number(row.cpu_seconds) * 1000;
  return { file: row.file, index: Number(row.index), solved: row.solved === "1", cpuMs, pushes: Number(row.pushes) };
}

function scoreOfResult(result: BenchResult, corpus: string): Score {
  const { file, index, cpuMs, pushes } = result;
  return { file: relative(corpus, file), index, solved: isSolved(result), cpuMs, pushes: pushes ?? 0 };
}

function countSolved(scores: Score[]): number {
  return scores.filter((score) => score.solved).length;
}

function describeSolved(scores: Score[]): string {
  const times = scores.flatMap((score) => (score.solved ? [score.cpuMs] : []));
  const typical = times.length === 0 ? "" : `, median ${Number(median(times).toPrecision(2))} ms`;
  return `${times.length} of ${scores.length}${typical}`;
}

/** Over the solved levels whose optimum is known. */
function percentAboveOptimum(scores: Score[], optima: Row[]): number {
  const pairs = scores.flatMap(({ file, index, solved, pushes }) => {
    const fewest = optima.find((row) => row.file === file && Number(row.index) === index)?.pushes;
    return solved && fewest ? [[pushes, Number(fewest)]] : [];
  });
  return 100 * (sum(pairs.map(([pushes]) => pushes)) / sum(pairs.map(([, fewest]) => fewest)) - 1);
}

export default async function sokoban({ corpus, jobs, report }: BenchContext): Promise<void> {
  const recorded = readTable(join(corpus, "../baselines/sokoban.csv"), [
    "peer",
    "file",
    "index",
    "solved",
    "cpu_seconds",
    "pushes",
  ]);
  const optima = readTable(join(corpus, "sokoban/optimal.csv"), ["file", "index", "pushes"]);
  const run = async (files: string[], processes = jobs): Promise<Score[]> => {
    const results = await solve([...files.map((file) => join(corpus, file)), ...LIMITS], processes);
    return results.map((result) => scoreOfResult(result, corpus));
  };
  const scoresOf = (peer: string, files: string[]): Score[] =>
    recorded.filter((row) => row.peer === peer && files.includes(row.file)).map(scoreOfRow);
  const peersOn = (files: string[], describe: (scores: Score[]) => string): string =>
    Object.entries(PEERS)
      .filter(([peer]) => scoresOf(peer, files).length > 0)
      .map(([peer, name]) => `${name}: ${describe(scoresOf(peer, files))}`)
      .join("; ");

  for (const { name, file, target } of HEADLINES) {
    const scores = await run([file]);
    report({
      work: `${name}, solved in 10 s a level`,
      measured: describeSolved(scores),
      peer: peersOn([file], describeSolved),
      target: String(target),
      met: countSolved(scores) >= target,
    });
    if (file !== MICROBAN) continue;
    const describe = (some: Score[]): string => `${percentAboveOptimum(some, optima).toFixed(1)}%`;
    report({
      work: `${name}, pushes above the optimum`,
      measured: describe(scores),
      peer: peersOn([file], describe),
      target: `${MOST_PERCENT_ABOVE_OPTIMUM}%`,
      met: percentAboveOptimum(scores, optima) <= MOST_PERCENT_ABOVE_OPTIMUM,
    });
  }

  const others: Score[] = [];
  for (const { name, file } of OTHERS) {
    const scores = await run([file]);
    others.push(...scores);
    report({ work: name, measured: describeSolved(scores), peer: peersOn([file], describeSolved) });
  }
  const otherFiles = OTHERS.map(({ file }) => file);
  const toBeat = countSolved(scoresOf("festival", otherFiles));
  report({
    work: `Those ${OTHERS.length} collections together`,
    measured: describeSolved(others),
    peer: peersOn(otherFiles, describeSolved),
    target: `more than ${toBeat}`,
    met: countSolved(others) > toBeat,
  });

  // Every process warms up its own code, so this mean is taken from one.
  const boxoban = await run(BOXOBAN, 1);
  const meanMs = mean(boxoban.map((score) => score.cpuMs));
  report({
    work: "Boxoban hard",
    measured: `${describeSolved(boxoban)}, mean ${meanMs.toFixed(2)} ms`,
    peer: peersOn(BOXOBAN, describeSolved),
    target: `all, at a mean of ${MOST_BOXOBAN_MS} ms`,
    met: countSolved(boxoban) === boxoban.length && meanMs <= MOST_BOXOBAN_MS,
  });
}
