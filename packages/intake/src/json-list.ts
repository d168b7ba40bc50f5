// Reads a JSON list, or JSON Lines, of puzzles of any kind. Each item is made a small text, which the kind's own reader
// reads, so an item may be in any notation that a file may be in.
import {
  type Kind,
  plainText,
  type Reading,
  type ReadLimits,
  type ReadSettings,
  type TextSource,
} from "@solveyard/solver";
import { jsonItemsOf, MAX_ITEM_LENGTH, parseJson } from "./json-items.ts";

/** The first of these that an object has holds its puzzle, and likewise its title. */
const PUZZLE_KEYS = ["puzzle", "board", "rows", "grid", "level"];
const TITLE_KEYS = ["title", "name", "id"];
const ITEMS_JUDGED = 10;
/** The one-line items that are read together, as one text. A board has fewer rows. */
const MAX_ROWS_TOGETHER = 10_000;
const FORMS = 'a puzzle\'s text, a list of its rows, or an object with either under "puzzle"';

/** An item as text, or why it has none. */
type Listed = { line: number; title: string | null } & (
  | { text: string; isRow: boolean; solution?: string | undefined }
  | { fault: string }
  | { tooLong: true }
);

function tooLong(line: number): string {
  return `line ${line}: the item is longer than the limit of ${MAX_ITEM_LENGTH.toLocaleString("en-US")} characters`;
}

function isCell(value: unknown): boolean {
  return value === null || typeof value === "number" || (typeof value === "string" && [...value].length <= 1);
}

/** A row may be a string, a number or a list of cells. */
function rowOf(value: unknown): string | null {
  if (typeof value === "string" || typeof value === "number") return String(value);
  if (!Array.isArray(value) || !value.every(isCell)) return null;
  const cells = value.map((cell) => String(cell ?? ""));
  return cells.join(cells.every((cell) => [...cell].length === 1) ? "" : ",");
}

function textOf(value: unknown): string | null {
  const rows = Array.isArray(value) && !value.every(isCell) ? value.map(rowOf) : [rowOf(value)];
  return rows.includes(null) ? null : rows.map((row) => row?.replace(/\r?\n$/, "")).join("\n");
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function listedOf(value: unknown, line: number): Listed {
  if (value === undefined) return { line, title: null, fault: "the item is not well-formed JSON" };
  const fields = isRecord(value) ? value : { puzzle: value };
  const name = TITLE_KEYS.map((key) => fields[key]).find((field) => ["string", "number"].includes(typeof field));
  const title = String(name ?? "").trim() || null;
  // Under another key than "puzzle", a number is more likely a level's number than a puzzle.
  const key = PUZZLE_KEYS.find((key) => key in fields && (key === "puzzle" || typeof fields[key] !== "number"));
  const text = key === undefined ? null : textOf(fields[key]);
  if (text === null) return { line, title, fault: `an item must be ${FORMS}` };
  const solution = typeof fields.solution === "string" ? fields.solution : undefined;
  return { line, title, text, solution, isRow: rowOf(value)?.trimEnd().includes("\n") === false };
}

function* eachListed(source: TextSource): Iterable<Listed> {
  for (const { line, json } of jsonItemsOf(source)) {
    yield json.length > MAX_ITEM_LENGTH ? { line, title: null, tooLong: true } : listedOf(parseJson(json), line);
  }
}

/**
 * Items of one line each may be the rows of a single board, or puzzles that take a line each. Read together as the lines
 * of one text, they come out right either way.
 */
function* withRowsJoined(source: TextSource): Iterable<Listed> {
  let rows: string[] = [];
  let line = 0;
  function* flush(): Iterable<Listed> {
    if (rows.length > 0) yield { line, title: null, text: rows.join("\n"), isRow: true };
    rows = [];
  }
  for (const item of eachListed(source)) {
    const isRow = "text" in item && item.isRow;
    if (!isRow || rows.length === MAX_ROWS_TOGETHER) yield* flush();
    if (!isRow) yield item;
    else if (rows.push(item.text) === 1) line = item.line;
  }
  yield* flush();
}

/** Whether the text is JSON whose first items could mostly be puzzles. Other JSON, such as OptaPlanner's, is left to the kinds. */
export function isJsonList(source: TextSource): boolean {
  let [judged, faulty] = [0, 0];
  for (const item of eachListed(source)) {
    if ("fault" in item) faulty++;
    if (++judged === ITEMS_JUDGED) break;
  }
  return judged > 0 && faulty <= judged / 2;
}

/**
 * What stands in the way of reading the first item. A kind may have its own notation for `cells`, which is a list of
 * cells or of such lists, and for one large document.
 */
export function firstItemOf(source: TextSource): { cells: boolean; refusal: string | null } {
  const [{ line, json }] = jsonItemsOf(source);
  if (json.length > MAX_ITEM_LENGTH) return { cells: false, refusal: tooLong(line) };
  return { cells: [parseJson(json)].flat(2).every(isCell), refusal: null };
}

/** The items' texts as one, by which the list's kind is told. */
export function textsOfList(source: TextSource): TextSource {
  return plainText(function* () {
    for (const item of withRowsJoined(source)) if ("text" in item) yield `${item.text}\n\n`;
  });
}

export function* readList(
  kind: Kind,
  source: TextSource,
  limits: ReadLimits,
  { symbols, withText }: ReadSettings,
): Iterable<Reading<unknown>> {
  let { puzzlesLeft } = limits;
  for (const item of withRowsJoined(source)) {
    const { line, title } = item;
    if ("tooLong" in item) {
      yield { type: "refused", message: tooLong(line) };
      return;
    }
    const before = puzzlesLeft;
    if ("text" in item) {
      const text = plainText(() => [item.text]);
      for (const reading of kind.parse(text, { ...limits, puzzlesLeft }, { symbols, withText })) {
        puzzlesLeft--;
        const placed = { ...reading, line, title: title ?? ("title" in reading ? reading.title : null) };
        if ("message" in placed) placed.message = `line ${line}, within the item: ${placed.message}`;
        yield item.solution === undefined || placed.type === "refused"
          ? placed
          : { ...placed, solutions: [{ line, solution: item.solution }] };
      }
    }
    if (puzzlesLeft < before) continue;
    const fault = "fault" in item ? item.fault : `the item holds no ${kind.label} puzzle`;
    yield { type: "invalid", title, line, message: `line ${line}: ${fault}` };
  }
}
