// The two solvers that prove optimality, with every claim held against optima found by exhaustive search.
import { basename, join } from "node:path";
import { type BenchContext, type BenchResult, type Figure, mean, readTable, solve } from "../harness.ts";

type Measure = "pushes" | "moves";

const MICROBAN_TARGET = 152;
const MICROBAN_FLOOR = 150;
const XSOKOBAN_TARGET = 29;
const XSOKOBAN_FLOOR = 15;
const BOXOBAN_TARGET_MS = 10;
const BOXOBAN_HARD = ["000", "001", "002", "003"].map((number) => `boxoban/hard-${number}.txt`);

/** Counts the claims that can be checked: an optimum must equal the known one, and the bounds must enclose it. */
class Claims {
  private readonly known = new Map<string, number>();
  private readonly wrong: string[] = [];
  private checked = 0;

  constructor(corpus: string) {
    const optima = readTable(join(corpus, "sokoban/optimal.csv"), ["file", "index", "pushes", "moves"]);
    for (const { file, index, pushes, moves } of optima) {
      if (pushes) this.known.set(`${basename(file)} ${index} pushes`, Number(pushes));
      if (moves) this.known.set(`${basename(file)} ${index} moves`, Number(moves));
    }
  }

  check(result: BenchResult, measure: Measure): void {
    const name = `${basename(result.file)} ${result.index} ${measure}`;
    const optimum = this.known.get(name);
    if (optimum === undefined) return;
    this.checked++;
    const holds =
      result.status === "gave-up"
        ? Number(result.stats.lowerBound) <= optimum && optimum <= Number(result.stats.upperBound ?? optimum)
        : result.optimal === measure && result[measure] === optimum;
    if (!holds) this.wrong.push(name);
  }

  figure(): Figure {
    const { checked, wrong } = this;
    return {
      work: "Optima and bounds that agree with `optimal.csv`",
      measured: `${checked - wrong.length} of ${checked}${wrong.map((name) => `; wrong: ${name}`).join("")}`,
      target: "all",
      met: checked > 0 && wrong.length === 0,
      wrong: wrong.length > 0,
    };
  }
}

function proven(results: BenchResult[]): number {
  return results.filter(({ optimal }) => optimal !== null).length;
}

export default async function run({ corpus, jobs, report }: BenchContext): Promise<void> {
  const claims = new Claims(corpus);
  const prove = async (measure: Measure, files: string[]): Promise<BenchResult[]> => {
    const results = await solve([...files, "--solver", `optimal-${measure}`, "--time-limit", "10s"], jobs);
    for (const result of results) claims.check(result, measure);
    return results;
  };

  const microban = await prove("pushes", [join(corpus, "sokoban/microban-1.txt")]);
  report({
    work: "`optimal-pushes`, Microban I",
    measured: `${proven(microban)} of ${microban.length}`,
    target: `${MICROBAN_TARGET} (floor ${MICROBAN_FLOOR})`,
    met: proven(microban) >= MICROBAN_TARGET,
  });

  const xsokoban = await prove("pushes", [join(corpus, "sokoban/xsokoban.xsb")]);
  const heldOut = xsokoban.filter(({ index }) => index % 4 === 0);
  const numbers = xsokoban.flatMap(({ index, optimal }) => (optimal === null ? [] : [index]));
  report({
    work: "`optimal-pushes`, XSokoban",
    measured: `${numbers.length} of ${xsokoban.length}: levels ${numbers.join(", ")}`,
    peer: "Pereira, Ritt and Buriol 28, Sokolution 73 (published, with far more time)",
    target: `${XSOKOBAN_TARGET} (floor ${XSOKOBAN_FLOOR})`,
    met: numbers.length >= XSOKOBAN_TARGET,
  });
  report({ work: "Of those, the held-out quarter", measured: `${proven(heldOut)} of ${heldOut.length}` });

  const hard = BOXOBAN_HARD.map((file) => join(corpus, file));
  for (const measure of ["moves", "pushes"] as const) {
    const results = await prove(measure, hard);
    const meanMs = mean(results.map(({ cpuMs }) => cpuMs));
    const met = proven(results) === results.length && meanMs <= BOXOBAN_TARGET_MS;
    report({
      work: `\`optimal-${measure}\`, Boxoban hard`,
      measured: `${proven(results)} of ${results.length}, mean ${meanMs.toFixed(2)} ms`,
      ...(measure === "moves" && { target: `all, mean ${BOXOBAN_TARGET_MS} ms`, met }),
    });
  }

  for (const [measure, name, file] of [
    ["moves", "Microban I", "microban-1.txt"],
    ["pushes", "Microban II", "microban-2.txt"],
    ["pushes", "SokEvo", "sokevo.sok"],
  ] as const) {
    const results = await prove(measure, [join(corpus, "sokoban", file)]);
    report({ work: `\`optimal-${measure}\`, ${name}`, measured: `${proven(results)} of ${results.length}` });
  }
  report(claims.figure());
}
