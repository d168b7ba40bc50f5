// The two solvers that prove optimality, with every claim held against optima found by exhaustive search.
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { findKind, textSource } from "@solveyard/solver";
import { type BenchContext, type BenchResult, type Figure, mean, solve } from "../harness.ts";

type Measure = "pushes" | "moves";

const MICROBAN_TARGET = 152;
const MICROBAN_FLOOR = 150;
const XSOKOBAN_1_PUSHES = 97;
const BOXOBAN_TARGET_MS = 10;
const BOXOBAN_HARD = ["000", "001", "002", "003"].map((number) => `boxoban/hard-${number}.txt`);

/** Counts the claims that can be checked: an optimum must equal the known one, and a lower bound must not pass it. */
class Claims {
  private readonly known = new Map<string, number>();
  private readonly wrong: string[] = [];
  private checked = 0;

  constructor(corpus: string) {
    for (const line of readFileSync(join(corpus, "sokoban/optimal.csv"), "utf8").trim().split(/\r?\n/).slice(1)) {
      const [file, index, pushes, moves] = line.split(",");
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
        ? Number(result.stats.lowerBound) <= optimum
        : result.optimal === measure && result[measure] === optimum;
    if (!holds) this.wrong.push(name);
  }

  figure(): Figure {
    const { checked, wrong } = this;
    return {
      work: "Optima and lower bounds that agree with `optimal.csv`",
      measured: `${checked - wrong.length} of ${checked}${wrong.map((name) => `; wrong: ${name}`).join("")}`,
      target: "all",
      met: checked > 0 && wrong.length === 0,
    };
  }
}

function proven(results: BenchResult[]): number {
  return results.filter(({ optimal }) => optimal !== null).length;
}

/** Copies the first level of a collection to a file of the same name, so that its known optimum still applies. */
function firstLevelOf(file: string, scratch: string): string {
  const kind = findKind("sokoban");
  const limits = { puzzlesLeft: Infinity, maxPuzzles: Infinity, maxXmlDepth: Infinity };
  const [first] = kind?.parse(textSource(readFileSync(file)), limits) ?? [];
  if (!kind || first?.type !== "puzzle") throw new Error(`${file} does not start with a valid level`);
  const copy = join(scratch, basename(file));
  writeFileSync(copy, kind.print(first.puzzle));
  return copy;
}

export default async function run({ corpus, jobs, scratch, report }: BenchContext): Promise<void> {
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

  const [first] = await prove("pushes", [firstLevelOf(join(corpus, "sokoban/xsokoban.xsb"), scratch)]);
  report({
    work: "`optimal-pushes`, XSokoban 1",
    measured: first.optimal === null ? first.status : `${first.pushes} pushes in ${first.cpuMs.toFixed(0)} ms`,
    target: `${XSOKOBAN_1_PUSHES} pushes`,
    met: first.optimal === "pushes" && first.pushes === XSOKOBAN_1_PUSHES,
  });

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
