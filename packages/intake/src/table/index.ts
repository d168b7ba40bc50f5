// The one reader of tables. It finds the format from the content, and gives rows with named cells and their lines.
// Parquet arrives here as JSON Lines, into which the unpacker has turned it.
import { linesOf, type TextSource } from "@solveyard/solver";
import { csvTable } from "./csv.ts";
import { jsonTable } from "./json.ts";
import type { Table, TableSchema } from "./row.ts";

/** A table begins within this many characters of a file's start. */
const HEAD_LENGTH = 16 * 1024;
const FENCE = /^ {0,3}(```|~~~)/m;

function headOf(text: TextSource): string {
  let head = "";
  for (const chunk of text.chunks()) {
    head += chunk;
    if (head.length >= HEAD_LENGTH) break;
  }
  return head.slice(0, HEAD_LENGTH);
}

/** What stands inside Markdown fences. Every other line is left blank, so that lines keep their numbers. */
function insideFences(text: TextSource, maxLineLength: number): TextSource {
  return {
    *chunks(): Iterable<string> {
      let inside = false;
      for (const line of linesOf(text, maxLineLength)) {
        const isFence = FENCE.test(line);
        if (isFence) inside = !inside;
        yield inside && !isFence ? `${line}\n` : "\n";
      }
    },
  };
}

function tableIn(text: TextSource, head: string, schema: TableSchema): Table | null {
  return jsonTable(text, head, schema) ?? csvTable(text, head, schema);
}

/** Null unless the text is JSON, JSON Lines, or CSV with a header that the schema accepts. */
export function tableOf(source: TextSource, schema: TableSchema): Table | null {
  // A cell may hold U+2028 or a no-break space, which plain text would change.
  const text = { chunks: source.exact ?? source.chunks };
  const head = headOf(text);
  const fence = head.search(FENCE);
  if (fence < 0) return tableIn(text, head, schema);
  // A fence after the table's start is in a cell, as where a model's whole reply is kept.
  const table = tableIn(text, head.slice(0, fence), schema);
  if (table) return table;
  const fenced = insideFences(text, schema.maxRowLength);
  return tableIn(fenced, headOf(fenced), schema);
}
