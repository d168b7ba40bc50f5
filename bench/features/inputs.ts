// The files that the features are timed on. Every build gets the same ones.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Random } from "@solveyard/solver";
import { jsonLines } from "../../test/support/command.ts";
import type { BenchResult } from "../harness.ts";
import { PROCESSES, timeCommand } from "../platform/rig.ts";
import { boxobanVariants } from "../variants.ts";

const KLOTSKI = { rows: 5, columns: 4, dominoes: "BCDE", singles: "FGHIJK" };
const SAT = { variables: 20, clauses: 70, width: 3 };
const SMALLEST_QUEENS = 8;

/** Work that takes milliseconds for each puzzle is timed on one in this many. */
const FEW = 100;

/** Gives distinct texts, of as many draws as it takes. */
function distinct(count: number, draw: (random: Random) => string | null): string[] {
  const [texts, random] = [new Set<string>(), new Random(1)];
  while (texts.size < count) {
    const text = draw(random);
    if (text !== null) texts.add(text);
  }
  return [...texts];
}

/** The large piece, four dominoes and six singles at random places, or null if one of them finds no room. */
function klotskiBoard(random: Random): string | null {
  const { rows, columns, dominoes, singles } = KLOTSKI;
  const cells: string[] = Array(rows * columns).fill(".");
  function place(label: string, width: number, height: number): boolean {
    const cover = (corner: number): number[] =>
      Array.from({ length: width * height }, (_, at) => corner + (at % width) + columns * Math.floor(at / width));
    const fits = (corner: number): boolean =>
      (corner % columns) + width <= columns && cover(corner).every((cell) => cells[cell] === ".");
    const corners = [...cells.keys()].filter(fits);
    if (corners.length > 0) for (const cell of cover(corners[random.below(corners.length)])) cells[cell] = label;
    return corners.length > 0;
  }
  const isFull =
    place("A", 2, 2) &&
    [...dominoes].every((label) => (random.below(2) ? place(label, 2, 1) : place(label, 1, 2))) &&
    [...singles].every((label) => place(label, 1, 1));
  return isFull ? `${cells.map((cell, at) => ((at + 1) % columns ? cell : `${cell}\n`)).join("")}\n` : null;
}

/** Every place of one pinned queen, on ever larger boards. */
function pinnedQueens(count: number): string[] {
  const lines: string[] = [];
  for (let size = SMALLEST_QUEENS; lines.length < count; size++) {
    for (let square = 0; square < size * size; square++)
      lines.push(`${size} ${square % size},${Math.floor(square / size)}\n`);
  }
  return lines.slice(0, count);
}

/** A DIMACS file holds one formula, so this is a row of JSON Lines. */
function formulaRow(random: Random): string {
  const literal = (): number => (1 + random.below(SAT.variables)) * (random.below(2) ? 1 : -1);
  const clauses = Array.from(
    { length: SAT.clauses },
    () => `${Array.from({ length: SAT.width }, literal).join(" ")} 0`,
  );
  return `${JSON.stringify({ puzzle: `p cnf ${SAT.variables} ${SAT.clauses}\n${clauses.join("\n")}\n` })}\n`;
}

/** Distinct easy puzzles of each kind, so that the work around solving shows. */
const PUZZLES = {
  sokoban: (count: number, corpus: string) => boxobanVariants(corpus, count),
  klotski: (count: number) => distinct(count, klotskiBoard),
  queens: pinnedQueens,
  sat: (count: number) => distinct(count, formulaRow),
};

export type KindName = keyof typeof PUZZLES;
export const KINDS = Object.keys(PUZZLES) as KindName[];

/** The kinds whose puzzles are solved by moves, and so can be analysed and generated. */
export const PLAYABLE: KindName[] = ["sokoban", "klotski"];

/** Makes a value when it is first asked for. */
export function lazy<Value>(make: () => Value): () => Value {
  let made: { value: Value } | undefined;
  return () => {
    made ??= { value: make() };
    return made.value;
  };
}

/** The paths of one kind's files at one size. */
export class Inputs {
  constructor(
    readonly kind: KindName,
    readonly count: number,
    private readonly corpus: string,
    private readonly folder: string,
  ) {
    mkdirSync(folder);
  }

  get few(): number {
    return Math.ceil(this.count / FEW);
  }

  private readonly texts = lazy(() => PUZZLES[this.kind](this.count, this.corpus));
  readonly puzzles = lazy(() => this.write("puzzles.txt", this.texts().join("")));
  readonly fewPuzzles = lazy(() => this.write("few.txt", this.texts().slice(0, this.few).join("")));

  readonly results = lazy(async () => {
    const path = join(this.folder, "results.jsonl");
    await timeCommand(["solve", this.puzzles(), "--jobs", String(PROCESSES), "--json"], path);
    return path;
  });

  /** The first answer is a solver's, and so is every second one. The others lack one character, and most of those fail. */
  readonly attempts = lazy(async () => {
    const random = new Random(1);
    return jsonLines<BenchResult>(readFileSync(await this.results(), "utf8")).map(({ solution }, at) => {
      const whole = solution ?? "";
      const cut = at % 2 === 0 ? whole.length : random.below(whole.length);
      return { position: at + 1, solution: whole.slice(0, cut) + whole.slice(cut + 1) };
    });
  });

  readonly answers = lazy(async () =>
    this.write("answers.jsonl", (await this.attempts()).map((row) => `${JSON.stringify(row)}\n`).join("")),
  );

  readonly answersCsv = lazy(async () => {
    const rows = (await this.attempts()).map(({ position, solution }) => `${position},"${solution}"\n`);
    return this.write("answers.csv", `position,solution\n${rows.join("")}`);
  });

  /** Answers that bring their own puzzles. */
  readonly ownAnswers = lazy(async () => {
    const texts = this.texts();
    const rows = (await this.attempts()).map(({ solution }, at) => {
      const puzzle = this.kind === "sat" ? JSON.parse(texts[at]).puzzle : texts[at];
      return `${JSON.stringify({ puzzle, solution })}\n`;
    });
    return this.write("own-answers.jsonl", rows.join(""));
  });

  /** Declares two solvers. `failing` leaves a log and gives `shrink` something to do, and `idle` keeps a run going at no cost. */
  readonly solvers = lazy(() => {
    const answer = { format: "text", solution: "^solution: (.*)$" };
    const solvers = Object.entries({ failing: "echo no; exit 3", idle: "sleep 600" }).map(([name, script]) => ({
      name,
      kind: this.kind,
      version: "1",
      command: ["sh", "-c", script],
      answer,
    }));
    return this.write("solvers.json", JSON.stringify({ solvers }));
  });

  private write(name: string, text: string): string {
    writeFileSync(join(this.folder, name), text);
    return join(this.folder, name);
  }
}
