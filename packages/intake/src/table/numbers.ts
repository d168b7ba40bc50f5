// Reads the number in a cell, as programs, spreadsheets and people write it. One in doubt is never guessed.

const PLAIN = /^\+?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;
/** Digits in groups of three, and perhaps decimals after another mark: `1,500.25`, `1.500,25` or `1 500`. */
const GROUPED = /^([1-9]\d{0,2}([,.'’\s])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?$/;
/** Either a thousand and more, or a number with three decimals. */
const ONE_MARK = /^[1-9]\d{0,2}[,.]\d{3}$/;
const DECIMAL_COMMA = /^\d+,\d+(e[-+]?\d+)?$/i;

function fromText(text: string): number {
  if (PLAIN.test(text)) return Number(text);
  const grouped = GROUPED.exec(text);
  if (grouped) return Number(`${grouped[1].replace(/\D/g, "")}.${grouped[3] ?? 0}`);
  return DECIMAL_COMMA.test(text) ? Number(text.replace(",", ".")) : Number.NaN;
}

/** Whether the cell is missing, null or empty. */
export function isBlank(cell: unknown): boolean {
  return cell === undefined || cell === null || cell === "";
}

/** A number that is not negative and may have decimals, or else NaN. */
export function amountIn(cell: unknown, decimalComma: boolean): number {
  if (typeof cell !== "string") return typeof cell === "number" && cell >= 0 ? cell : Number.NaN;
  const text = cell.trim();
  if (!text.includes(",") || !ONE_MARK.test(text)) return fromText(text);
  return decimalComma ? Number(text.replace(",", ".")) : Number.NaN;
}

/** A whole number that is not negative, or else NaN. */
export function countIn(cell: unknown, decimalComma: boolean): number {
  const text = typeof cell === "string" ? cell.trim() : "";
  let count: number;
  if (!ONE_MARK.test(text)) count = amountIn(cell, decimalComma);
  // A count has no decimals, so the mark sets off thousands, unless it is the decimal mark before three zeros.
  else if (text.endsWith(decimalComma ? ",000" : ".000")) count = Number.NaN;
  else count = Number(text.replace(/\D/, ""));
  return Number.isInteger(count) ? count : Number.NaN;
}
