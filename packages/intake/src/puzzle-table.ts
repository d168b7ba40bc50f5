// Maps the rows of a table to puzzles of any kind. Each item is made a small text, which the kind's own reader reads,
// so an item may be in any notation that a file may be in.
import {
  detectKind,
  type Kind,
  type Note,
  plainText,
  type Reading,
  type ReadLimits,
  type ReadSettings,
  type TextSource,
  textSource,
} from "@solveyard/solver";
import { creditsIn } from "./credits.ts";
import { tableOf } from "./table/index.ts";
import { literalIn } from "./table/literal.ts";
import { isBlank } from "./table/numbers.ts";
import { type Cells, isCells, type Row, type Table, type TableSchema } from "./table/row.ts";

/** The first of these that an object has holds its puzzle, and likewise its title. */
const PUZZLE_KEYS = ["puzzle", "board", "rows", "grid", "level", "map", "text"];
const TITLE_KEYS = ["title", "name", "id"];
const MAX_ITEM_LENGTH = 8_000_000;
const LAST_LINE_END = /\r?\n$/;
const ITEMS_JUDGED = 10;
/** The one-line items that are read together, as one text. A board has fewer rows. */
const MAX_ROWS_TOGETHER = 10_000;
const FORMS = 'a puzzle\'s text, a list of its rows, or an object with either under "puzzle"';

/** An item as text, or why it has none. */
type Listed = { line: number; title: string | null } & (
  | { text: string; isRow: boolean; cells?: Cells; solution?: string | undefined }
  | { fault: string }
  | { refusal: string }
);

function isCell(value: unknown): boolean {
  return value === null || typeof value === "number" || (typeof value === "string" && [...value].length <= 1);
}

/** A row may be a string, a number or a list of cells. */
function rowOf(value: unknown): string | null {
  if (typeof value === "string" || typeof value === "number") return String(value);
  if (!Array.isArray(value) || !value.every(isCell)) return null;
  const cells = value.map((cell) => String(cell ?? ""));
  // Numbers stay apart, as in a spreadsheet. Run together, [1, 3, 0, 2] would be the one number 1302.
  if (cells.every((cell) => /^-?\d+$/.test(cell))) return cells.join("\t");
  return cells.join(cells.every((cell) => [...cell].length === 1) ? "" : ",");
}

function textOf(value: unknown): string | null {
  if (typeof value === "string") return value.replace(LAST_LINE_END, "");
  const rows = Array.isArray(value) && !value.every(isCell) ? value.map(rowOf) : [rowOf(value)];
  return rows.includes(null) ? null : rows.map((row) => row?.replace(LAST_LINE_END, "")).join("\n");
}

function puzzleIn(cells: Cells): unknown {
  // Under another key than "puzzle", a number is more likely a level's number than a puzzle.
  const isNumber = (cell: unknown): boolean => typeof cell !== "object" && /^\d{1,8}(\.0)?$/.test(String(cell));
  const key = PUZZLE_KEYS.find((key) => !isBlank(cells[key]) && (key === "puzzle" || !isNumber(cells[key])));
  return key && literalIn(cells[key]);
}

export function listedOf(row: Row, untyped = false): Listed {
  const { line } = row;
  if ("fault" in row) {
    return row.tooLong
      ? { line, title: null, refusal: `line ${line}: ${row.fault}` }
      : { line, title: null, fault: row.isLast ? `${row.fault}; no later row is read` : row.fault };
  }
  const cells = isCells(row.value) ? row.value : { puzzle: row.value };
  const names = TITLE_KEYS.map((key) => cells[key]);
  const name = names.find((cell) => cell !== "" && ["string", "number"].includes(typeof cell));
  const title = String(name ?? "").trim() || null;
  const text = row.value === "" ? "" : textOf(puzzleIn(cells));
  if (text === null) return { line, title, fault: untyped ? "the row has no puzzle" : `an item must be ${FORMS}` };
  // CSV has no other way to write null than an empty cell.
  const solution =
    typeof cells.solution === "string" && !(untyped && cells.solution === "") ? cells.solution : undefined;
  return { line, title, text, cells, solution, isRow: rowOf(row.value)?.trimEnd().includes("\n") === false };
}

const PUZZLES: TableSchema = {
  columns: [...PUZZLE_KEYS, ...TITLE_KEYS, "solution"],
  // A lone word, such as "Level", is more likely a title in a file of boards.
  isHeader: (names) => names.some((name) => (names.length > 1 ? PUZZLE_KEYS.includes(name) : name === "puzzle")),
  isRow(value): boolean {
    // With a list of titles, an object holds a whole table, column by column.
    if (isCells(value) && TITLE_KEYS.some((key) => Array.isArray(value[key]))) return false;
    const item = listedOf({ line: 0, value });
    return "text" in item && (isCells(value) || item.text.includes("\n"));
  },
  maxRowLength: MAX_ITEM_LENGTH,
};

function* eachListed(table: Table): Iterable<Listed> {
  for (const row of table.rows()) yield listedOf(row, table.untyped);
}

/**
 * Items of one line each may be the rows of a single board, or puzzles that take a line each. Read together as the lines
 * of one text, they come out right either way.
 */
function* withRowsJoined(table: Table): Iterable<Listed> {
  let rows: string[] = [];
  let line = 0;
  function* flush(): Iterable<Listed> {
    if (rows.length > 0) yield { line, title: null, text: rows.join("\n"), isRow: true };
    rows = [];
  }
  for (const item of eachListed(table)) {
    const isRow = "text" in item && item.isRow;
    if (!isRow || rows.length === MAX_ROWS_TOGETHER) yield* flush();
    if (!isRow) yield item;
    else if (rows.push(item.text) === 1) line = item.line;
  }
  yield* flush();
}

/**
 * The text's table, if its first items could mostly be puzzles. Other JSON, such as OptaPlanner's, is left to the kinds.
 * So is text with a line that only looks like a header, which shows in that no kind knows what stands in the column.
 */
export function puzzleTable(kinds: readonly Kind[], source: TextSource): Table | null {
  const table = tableOf(source, PUZZLES);
  if (!table) return null;
  const items: Listed[] = [];
  for (const item of eachListed(table)) if (items.push(item) === ITEMS_JUDGED) break;
  const isPuzzle = (text: string): boolean => text.includes("\n") || detectKind(kinds, textSource(text)) !== null;
  const faulty = items.filter((item) => "fault" in item || (table.untyped && "text" in item && !isPuzzle(item.text)));
  return items.length > 0 && faulty.length <= items.length / 2 ? table : null;
}

/**
 * What stands in the way of reading the first item. A kind may have its own notation for `cells`, which is a list of
 * cells or of such lists, and for one large document.
 */
export function firstItemOf(table: Table): { cells: boolean; refusal: string | null } {
  const [row] = table.rows();
  const item = listedOf(row);
  return {
    cells: "value" in row && [row.value].flat(2).every(isCell),
    refusal: "refusal" in item ? item.refusal : null,
  };
}

/** The items' texts as one, by which the list's kind is told. */
export function textsOfList(table: Table): TextSource {
  return plainText(function* () {
    for (const item of withRowsJoined(table)) if ("text" in item) yield `${item.text}\n\n`;
  });
}

export function* readList(
  kind: Kind,
  table: Table,
  limits: ReadLimits,
  { symbols, notation, withText }: ReadSettings,
  /** Null unless credits are wanted. */
  header: readonly Note[] | null,
): Iterable<Reading<unknown>> {
  let { puzzlesLeft } = limits;
  for (const item of withRowsJoined(table)) {
    const { line, title } = item;
    if ("refusal" in item) {
      yield { type: "refused", message: item.refusal };
      return;
    }
    const before = puzzlesLeft;
    if ("text" in item) {
      const text = textSource(item.text);
      for (const reading of kind.parse(text, { ...limits, puzzlesLeft }, { symbols, notation, withText })) {
        puzzlesLeft--;
        const placed = { ...reading, line, title: title ?? ("title" in reading ? reading.title : null) };
        if (header && placed.type !== "refused") placed.credits = { header, notes: creditsIn(item.cells ?? {}) };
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
