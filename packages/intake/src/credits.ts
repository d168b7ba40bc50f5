// Finds what a table says of its puzzles besides their boards and titles: who made them, and on what terms.
import { type Note, openingOf, type TextSource } from "@solveyard/solver";
import { parseJson } from "./table/json.ts";
import { type Cells, isCells } from "./table/row.ts";

const CREDIT =
  /^(authors?|collection|comments?|copyright|date|description|e-?mail|licen[cs]e|notes?|source|url|website)$/i;
const COLLECTION_TITLE = /^(title|name)$/i;
/** The object around a table is parsed whole to find its header. */
const MAX_WRAPPER_LENGTH = 32_000_000;

export function creditsIn(cells: Cells): Note[] {
  return Object.entries(cells).flatMap(([key, cell]) => {
    const texts = CREDIT.test(key) ? [cell].flat().filter((one) => ["string", "number"].includes(typeof one)) : [];
    return texts.map((text) => ({ name: key[0].toUpperCase() + key.slice(1), text: String(text) }));
  });
}

/** The credits of a JSON object that holds the table. */
export function headerOf(text: TextSource): Note[] {
  const wrapper = openingOf(text, 1) === "{" ? parseJson(openingOf(text, MAX_WRAPPER_LENGTH)) : null;
  if (!isCells(wrapper)) return [];
  const title = Object.keys(wrapper).find((key) => COLLECTION_TITLE.test(key));
  return creditsIn({ collection: title && wrapper[title], ...wrapper });
}
