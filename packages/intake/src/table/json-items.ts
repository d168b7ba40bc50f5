// Finds where each item of a JSON document ends, holding one item at a time. `JSON.parse` judges the items. A streaming
// parser would stop at the first fault, and here a malformed item must cost only itself.
import type { TextSource } from "@solveyard/solver";

export interface JsonItem {
  line: number;
  /** Null stands for the end of a text in which a list is still open. One past the greatest length is cut. */
  json: string | null;
  /** Which of the document's lists holds it, from 1. */
  list: number;
}

/** The values that follow one another at the top, or the items of each outermost list, wherever that list stands. */
export type Level = "top" | "lists";

/** How far an item has been read. */
interface OpenItem {
  line: number;
  json: string;
  /** The brackets that are open inside it. */
  brackets: string[];
}

/** The item's brackets after this closing one. It also closes those that were forgotten. */
function close(brackets: string[], closer: string): void {
  brackets.length = Math.max(brackets.lastIndexOf(closer === "]" ? "[" : "{"), 0);
}

function endsBefore({ brackets }: OpenItem, symbol: string, previous: string): boolean {
  // Inside an object, only a colon leads to another object. So the last item broke off, and this is the next one.
  if (symbol === "{") return brackets.length === 0 || (brackets.at(-1) === "{" && previous !== ":");
  if (symbol === "]") return brackets.at(-1) !== "[" && brackets[0] !== "[" && brackets.length <= 1;
  return brackets.length === 0 && (symbol === "," || previous === "}" || previous === "]");
}

export function* jsonItems(text: TextSource, level: Level, maxLength: number): Iterable<JsonItem> {
  let [line, list, previous] = [1, 0, ""];
  let [inString, escaped, inList] = [false, false, false];
  let item: OpenItem | null = null;
  for (const chunk of text.chunks()) {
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
      if (symbol <= " " || symbol === "\u00a0") continue;
      if (item && endsBefore(item, symbol, previous)) {
        yield { line: item.line, json: item.json + chunk.slice(start, at), list };
        item = null;
      }
      const closes = symbol === "]" || symbol === "}";
      if (!item && level === "lists" && symbol === (inList ? "]" : "[")) {
        inList = !inList;
        if (inList) list++;
      } else if (!item && (inList || level === "top") && !closes && symbol !== ",") {
        [item, start] = [{ line, json: "", brackets: [] }, at];
      }
      if (item && closes) close(item.brackets, symbol);
      else if (symbol === "[" || symbol === "{") item?.brackets.push(symbol);
      inString = symbol === '"';
      previous = symbol;
    }
    if (item) item.json += chunk.slice(start);
    if (item && item.json.length > maxLength) break;
  }
  if (item) yield { line: item.line, json: item.json, list };
  if (inList && !item?.brackets.length) yield { line, json: null, list };
}
