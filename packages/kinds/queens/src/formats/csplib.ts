// Reads CSPLib's parameter files, which give a size and pinned queens.
import { linesOf, lineTooLong, MAX_LINE_LENGTH, type Reading, type TextSource } from "@solveyard/solver";
import { offBoard, onBoard, type Queens, queensOf, SquareList, sizeFault, TOO_MANY_SQUARES } from "../puzzle.ts";
import { quoted, readingOf } from "./reading.ts";

/** A matrix may end with its index domain, as in `[1, 2; int(1..2)]`, which says nothing about the queens. */
const TOKEN = /int\s*\([^()]{0,100}\)|-?[\w.]+|[[\]]/g;
const NUMBER = /^-?\d+$/;

/** One `letting n` and its `letting init`, in either order. */
class Instance {
  readonly given = new Set<string>();
  private size: number | null = null;
  readonly pins = new SquareList();
  private fault: { message: string; line: number } | null = null;
  /** The pin that needs the largest board. */
  private furthest = { row: 0, column: 0, line: 0 };
  private pair: number[] = [];
  private depth = 0;

  constructor(private readonly line: number) {}

  fail(message: string, line: number): void {
    this.fault ??= { message, line };
  }

  takeSize(token: string, line: number): void {
    const fault = NUMBER.test(token) && this.size === null ? sizeFault(Number(token)) : "n must be one whole number";
    if (fault) this.fail(fault, line);
    this.size = Number(token);
  }

  takeInit(token: string, line: number): void {
    if (token === "[") this.depth++;
    else if (token === "]") {
      if (this.depth-- === 2) this.endPair(line);
    } else if (NUMBER.test(token) && this.depth === 2 && this.pair.length < 2) this.pair.push(Number(token));
    else this.fail(`init must be a list of [row, column] pairs, but has ${quoted(token)}`, line);
  }

  finish(): Reading<Queens> {
    const { size, furthest } = this;
    if (this.depth !== 0) this.fail("the brackets of init do not match", furthest.line || this.line);
    if (size === null) this.fail('the size is missing; write "letting n = 8"', this.line);
    else if (!onBoard(size, Math.max(furthest.row, furthest.column))) {
      this.fail(offBoard(size, `[${furthest.row}, ${furthest.column}]`), furthest.line);
    }
    if (this.fault) return readingOf(this.fault.message, this.fault.line);
    return readingOf(queensOf(size ?? 0, this.pins, new SquareList()), this.line);
  }

  private endPair(line: number): void {
    const [row, column] = this.pair;
    this.pair = [];
    if (!(row >= 0 && column >= 0)) this.fail("each pair in init is a row and a column, counted from 0", line);
    else this.pins.add(column, row);
    if (Math.max(row, column) >= Math.max(this.furthest.row, this.furthest.column)) {
      this.furthest = { row, column, line };
    }
  }
}

/** Reads the Essence parameter files of CSPLib's problem 79. A name that comes again starts another puzzle. */
export function* parseCsplib(source: TextSource): Iterable<Reading<Queens>> {
  let instance: Instance | null = null;
  let name: string | null = null;
  let previous = "";
  let line = 0;
  for (const text of linesOf(source, MAX_LINE_LENGTH)) {
    line++;
    if (text.length > MAX_LINE_LENGTH) {
      yield { type: "refused", message: lineTooLong(line) };
      return;
    }
    if (/^\s*language\b/i.test(text)) continue;
    for (const [found] of text.split("$", 1)[0].matchAll(TOKEN)) {
      const token = found.toLowerCase();
      if (previous === "letting") {
        name = token;
        if (instance?.given.has(name)) yield instance.finish();
        if (!instance || instance.given.has(name)) instance = new Instance(line);
        if (name === "n" || name === "init") instance.given.add(name);
        else instance.fail(`only n and init are read, and ${quoted(found)} would make it another problem`, line);
      } else if (token !== "letting" && token !== "be" && !token.endsWith(")")) {
        if (name === "n") instance?.takeSize(token, line);
        if (name === "init") instance?.takeInit(token, line);
      }
      if (instance?.pins.isPastLimit) {
        yield { type: "refused", message: `line ${line}: ${TOO_MANY_SQUARES}` };
        return;
      }
      previous = token;
    }
  }
  if (instance) yield instance.finish();
}
