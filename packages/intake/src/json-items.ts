// Splits a JSON list, or JSON Lines, into its items, holding one at a time. A malformed item costs only itself.
import { linesOf, openingOf, type TextSource } from "@solveyard/solver";

/** An item is parsed whole, and its values can take many times the room of its text. */
export const MAX_ITEM_LENGTH = 8_000_000;

/** An item's JSON text, and the line that it starts on. One past `MAX_ITEM_LENGTH` is cut. */
export interface JsonItem {
  line: number;
  json: string;
}

/** The value, or undefined if the text is no JSON. */
export function parseJson(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

function* itemsOfLines(source: TextSource): Iterable<JsonItem> {
  let line = 0;
  for (const json of linesOf(source, MAX_ITEM_LENGTH)) {
    line++;
    if (json.trim() !== "") yield { line, json };
  }
}

/**
 * The values that stand `level` brackets deep: 1 for the items of a list, and 0 for objects that follow one another.
 * This only finds where each ends. `JSON.parse` judges it.
 */
function* itemsAt(source: TextSource, level: number): Iterable<JsonItem> {
  let [depth, line, inString, escaped] = [0, 1, false, false];
  let item: JsonItem | null = null;
  for (const chunk of source.chunks()) {
    let start = 0;
    for (let at = 0; at < chunk.length; at++) {
      const symbol = chunk[at];
      if (symbol === "\n") line++;
      if (inString) {
        // No string spans lines, so one that is never closed spoils no more than its own.
        inString = symbol !== "\n" && (escaped || symbol !== '"');
        escaped = !escaped && symbol === "\\";
        continue;
      }
      if (symbol <= " ") continue;
      const closes = symbol === "]" || symbol === "}";
      if (item && depth === level && (level === 0 || closes || symbol === ",")) {
        yield { line: item.line, json: item.json + chunk.slice(start, at) };
        item = null;
      }
      if (!item && depth === level && !closes && symbol !== ",") [item, start] = [{ line, json: "" }, at];
      if (symbol === "[" || symbol === "{") depth++;
      else if (closes) depth = Math.max(depth - 1, 0);
      else inString = symbol === '"';
    }
    if (item) item.json += chunk.slice(start);
    if (item && item.json.length > MAX_ITEM_LENGTH) break;
  }
  if (item) yield item;
}

/** Nothing, unless the text opens as JSON does. */
export function jsonItemsOf(source: TextSource): Iterable<JsonItem> {
  const opening = openingOf(source, 1);
  if (!/[[{"]/.test(opening)) return [];
  const [first, second] = itemsOfLines(source);
  // A spreadsheet or a title puts one line in quotes, too, so a string must hold a line end.
  if (opening === '"') return first.json.includes("\\n") ? itemsOfLines(source) : [];
  const isWholeLine = second !== undefined && parseJson(first.json) !== undefined;
  return isWholeLine ? itemsOfLines(source) : itemsAt(source, opening === "[" ? 1 : 0);
}
