export type Expansion = { text: string } | { fault: string } | { tooLong: true };

/** A count, then one character, or the end of the text if the count dangles. */
const TOKENS = /(?!$)(\d*)(\D|$)/gy;
const MAX_NESTING = 1000;

/**
 * Expands `3#` and `2(ab)`, to any depth. Every length is checked against `maxLength` before its text is made, so a
 * short input cannot take much time or memory. Only the first `most` characters are made, but all the input is checked.
 */
export function expandRunLengths(encoded: string, maxLength: number, most = maxLength): Expansion {
  if (!/[\d()]/.test(encoded)) return encoded.length > maxLength ? { tooLong: true } : { text: encoded.slice(0, most) };
  const enclosing: { text: string; start: number; count: number }[] = [];
  let text = "";
  let total = 0;
  for (const [, digits, symbol] of encoded.matchAll(TOKENS)) {
    if (symbol === "" || (symbol === ")" && digits !== "")) return { fault: "a count has nothing to repeat" };
    let count = digits === "" ? 1 : Number(digits);
    if (count === 0) return { fault: "a count is zero" };
    if (count > maxLength) return { tooLong: true };
    if (enclosing.length > MAX_NESTING) return { fault: `groups nest more than ${MAX_NESTING} deep` };
    if (symbol === "(") {
      enclosing.push({ text, start: total, count });
      text = "";
      continue;
    }
    let [unit, unitLength] = [symbol, 1];
    if (symbol === ")") {
      const outer = enclosing.pop();
      if (!outer) return { fault: 'a ")" closes no group' };
      [unit, unitLength] = [text, total - outer.start];
      ({ text, start: total, count } = outer);
    }
    total += unitLength * count;
    if (total > maxLength) return { tooLong: true };
    if (text.length < most) text += unit.repeat(Math.min(count, Math.ceil((most - text.length) / unit.length)));
  }
  return enclosing.length > 0 ? { fault: 'a "(" is never closed' } : { text: text.slice(0, most) };
}
