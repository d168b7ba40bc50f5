// Reads OptaPlanner's N-Queens as JSON.
import type { Reading, TextSource } from "@solveyard/solver";
import type { Queens } from "../puzzle.ts";
import { plannedReading } from "./optaplanner.ts";
import { lineAt, readingOf, wholeText } from "./reading.ts";

/** A document is parsed whole, and its objects take many times the room of its text. */
const MAX_JSON_MB = 8;

function fieldOf(value: unknown, name: string): unknown {
  return typeof value === "object" && value !== null ? (value as Record<string, unknown>)[name] : undefined;
}

function numberOf(value: unknown): number {
  return typeof value === "number" || (typeof value === "string" && value.trim() !== "") ? Number(value) : Number.NaN;
}

function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

/** Gives the index of a column or row, which a queen holds in full or by its id. */
function indexFinder(listed: unknown[], held: unknown[]): (value: unknown) => number {
  const full = [...listed, ...held].filter((item) => fieldOf(item, "index") !== undefined);
  const byId = new Map(full.map((item) => [numberOf(fieldOf(item, "id")), numberOf(fieldOf(item, "index"))]));
  return (value) => {
    if (typeof value === "object") return numberOf(fieldOf(value, "index"));
    return full.length === 0 ? numberOf(value) : (byId.get(numberOf(value)) ?? Number.NaN);
  };
}

function readSolution(solution: unknown, line: number): Reading<Queens> {
  const queens = listOf(fieldOf(solution, "queenList"));
  const columns = queens.map((queen) => fieldOf(queen, "column"));
  const rows = queens.map((queen) => fieldOf(queen, "row") ?? null);
  const columnOf = indexFinder(listOf(fieldOf(solution, "columnList")), columns);
  const rowOf = indexFinder(listOf(fieldOf(solution, "rowList")), rows);
  const planned = rows.map((row, at) => ({
    column: columnOf(columns[at]),
    row: row === null ? null : rowOf(row),
    line,
  }));
  const n = fieldOf(solution, "n");
  return plannedReading(n === undefined ? null : numberOf(n), planned, line);
}

function syntaxFault(text: string, { message }: Error): Reading<Queens> {
  const position = /at position (\d+)/.exec(message)?.[1];
  // Where the engine gives no position, it quotes the text around the fault.
  const around = /, (?:\.{3})?"(.*)"(?:\.{3})? is not valid JSON$/s.exec(message)?.[1];
  const offset = position
    ? Number(position)
    : around
      ? text.indexOf(around) + around.length / 2
      : text.trimEnd().length;
  return readingOf(
    `malformed JSON (${message.replace(/( in JSON)? at position.*|, (\.{3})?".*/s, "")})`,
    lineAt(text, offset),
  );
}

/** Reads OptaPlanner's `NQueens` as JSON, or a list of them. */
export function* parseJson(source: TextSource): Iterable<Reading<Queens>> {
  const text = wholeText(source, MAX_JSON_MB * 2 ** 20);
  if (text === null) {
    yield readingOf(`the JSON is past the limit of ${MAX_JSON_MB} MB; the text form has no such limit`, 1);
    return;
  }
  let document: unknown;
  try {
    document = JSON.parse(text);
  } catch (error) {
    yield syntaxFault(text, error as Error);
    return;
  }
  const line = lineAt(text, text.search(/\S/));
  for (const solution of Array.isArray(document) ? document : [document]) yield readSolution(solution, line);
}
