export type Expansion = { text: string } | { fault: string } | { tooLong: true };

/** A count, then one character, or the end of the text if the count dangles. */
const TOKENS = /(?!$)(\d*)(\D|$)/gy;
const MAX_NESTING = 1000;

/**
 * Expands `3#` and `2(ab)`, to any depth. Every length is checked against `maxLength` before its text is made, so a
 * short input cannot take much time or memory.
 */
export function expandRunLengths(encoded: string, maxLength: number): Expansion {
  if (!/[\d()]/.test(encoded)) return encoded.length > maxLength ? { tooLong: true } : { text: encoded };
  const enclosing: { text: string; count: number }[] = [];
  let text = "";
  let total = 0;
  for (const [, digits, symbol] of encoded.matchAll(TOKENS)) {
    if (symbol === "" || (symbol === ")" && digits !== "")) return { fault: "a count has nothing to repeat" };
    let count = digits === "" ? 1 : Number(digits);
    if (count === 0) return { fault: "a count is zero" };
    if (count > maxLength) return { tooLong: true };
    if (enclosing.length > MAX_NESTING) return { fault: `groups nest more than ${MAX_NESTING} deep` };
    if (symbol === "(") {
      enclosing.push({ text, count });
      text = "";
      continue;
    }
    let unit = symbol;
    if (symbol === ")") {
      const outer = enclosing.pop();
      if (!outer) return { fault: 'a ")" closes no group' };
      unit = text;
      total -= unit.length;
      ({ text, count } = outer);
    }
    total += unit.length * count;
    if (total > maxLength) return { tooLong: true };
    text += unit.repeat(count);
  }
  return enclosing.length > 0 ? { fault: 'a "(" is never closed' } : { text };
}
