// Finds the rows in a line that a program's source or a spreadsheet has wrapped in quotes, brackets or commas.

/** No row is longer, and a longer line is not searched for rows. */
const MAX_WRAPPED_LENGTH = 1_000_000;
/** A string, or the bracket that ends a list of them. */
const TOKEN = /"([^"]*)"|'([^']*)'|[\]})]/g;
const STRINGS = /"[^"]*"|'[^']*'/g;
/** What may stand around the strings: a declaration, punctuation and a closing comment. A note or a title is none of these. */
const AROUND_STRINGS = /^([\w\s[\]<>*.]+=)?[\s[\]{}(),+]*"["\s[\]{}(),+:;\\]*((\/\/|#).*)?$/;
const ROW_BREAK = /(?:\\r)?\\n/;
const SEPARATOR = /[,;]/;

/** Between the rows of a board in a program, a line may hold just the comma. */
export const LONE_COMMA = /^\s*,$/;

/** A list may hold a row's characters one by one. */
function joinedCells(cells: readonly string[]): string | null {
  if (cells.length < 3 || cells.some((cell) => [...cell].length > 1)) return null;
  return cells.map((cell) => cell || " ").join("");
}

function rowsInStrings(text: string): string[] | null {
  if (!AROUND_STRINGS.test(text.replace(STRINGS, '"'))) return null;
  const rows: string[] = [];
  let list: string[] = [];
  const endList = (bracket: boolean): void => {
    const row = joinedCells(list);
    if (row !== null) rows.push(row);
    else for (const string of bracket ? [...list, ""] : list) rows.push(string);
    list = [];
  };
  for (const [, double, single] of text.matchAll(TOKEN)) {
    const parts = (double ?? single)?.split(ROW_BREAK);
    if (!parts) endList(true);
    // A string of several rows is a whole board. One row with its line end is not.
    else if (parts.length > 2) list.push("", ...parts, "");
    else list.push(...(parts[1] === "" ? parts.slice(0, 1) : parts));
  }
  endList(false);
  return rows;
}

/** What may be the rows in this line, where an empty one ends a board. Null if the line is not wrapped. */
export function unwrap(text: string): string[] | null {
  if (text.length > MAX_WRAPPED_LENGTH) return null;
  if (/["']/.test(text)) return rowsInStrings(text);
  if (!SEPARATOR.test(text) || text.startsWith("; ")) return null;
  // A spreadsheet has a cell for each square, or else one for the row and empty ones after it.
  const cells = text.split(SEPARATOR);
  const row = cells.slice(1).every((cell) => cell === "") ? cells[0] : joinedCells(cells);
  return row ? [row] : null;
}
