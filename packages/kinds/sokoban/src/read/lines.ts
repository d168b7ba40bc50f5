// Tells the lines of a level file that could be rows of a board from those that are text.

/** What a line of a text file can be, judged without its neighbours. */
export type LineRole =
  | "text"
  /** Begins and ends with a wall or a box on a goal. A board has at least one such line. */
  | "row"
  /** Only board symbols: a row wherever it adjoins a board, so that an open wall is reported. */
  | "loose"
  /** A row only between two others: bare floor, a mistyped row, or symbols that could as well be a title. */
  | "inner";

const COMMON_ROW = /^ *#[-#@+$*. _]*#$/;
const PLAIN_SYMBOLS = /^[-#@+$*. _\t]*$/;
const ANY_SYMBOLS = /^[-#@+$*. _\tWpPbBmMo\d()|]*$/;
const NOT_FLOOR = /[^- _\t\d()|]/;
const EDGE_SYMBOL = /[#W*B]/;
const DANGLING_COUNT = /\d(\)|$)/;
const RARE_LETTERS = /[mMo]/;
/** Two letters together that are not SOK's. */
const WORD = /[^\P{L}WpPbB]{2}/u;
const QUOTE_MARKS = /^[> ]*>/;

/** A line without mail quoting and trailing space. */
export function bareLine(line: string): string {
  return (line.includes(">") ? line.replace(QUOTE_MARKS, "") : line).trimEnd();
}

function hasEdges(text: string): boolean {
  let last = text.length - 1;
  while (!NOT_FLOOR.test(text[last])) last--;
  return EDGE_SYMBOL.test(text[text.search(NOT_FLOOR)]) && EDGE_SYMBOL.test(text[last]);
}

/** Walls at both ends and no word between them: more likely a slip of the finger than a title. */
function isMistypedRow(text: string): boolean {
  return text.endsWith("#") && /^[- _\t]*#/.test(text) && !WORD.test(text);
}

/** Nearly every line of a large file is such a row, which needs no further look. */
export function isCommonRow(text: string): boolean {
  return COMMON_ROW.test(text);
}

/** `text` is a bare line that is not blank. */
export function roleOf(text: string): LineRole {
  if (!ANY_SYMBOLS.test(text)) return isMistypedRow(text) ? "inner" : "text";
  const hasWall = text.includes("#");
  // Rows joined by bars are no title, so whatever is wrong with them deserves a message.
  if (hasWall && text.includes("|")) return "row";
  if (DANGLING_COUNT.test(text)) return "text";
  if (!NOT_FLOOR.test(text)) return "inner";
  // Titles such as "B" and "Bob" are spelt with board symbols.
  if (!hasWall && (RARE_LETTERS.test(text) || /^[A-Z]$/.test(text))) return "text";
  if (hasEdges(text)) return "row";
  if (PLAIN_SYMBOLS.test(text)) return "loose";
  return hasWall || text.includes("W") ? "inner" : "text";
}
