// Reads a list or an object that stands in a cell as text: as JSON, or as Python prints it, which is how pandas saves it.
import { parseJson } from "./json.ts";

/** A string in double quotes; one in single quotes, with the gap that NumPy leaves for a comma; one of Python's words. */
const PYTHON = /"[^"]*"|'([^'\\]*)'(\s+(?='))?|\b(True|False|None)\b/g;

function asJson(whole: string, text?: string, gap?: string, word?: string): string {
  if (text !== undefined) return JSON.stringify(text) + (gap ? "," : "");
  return word === "None" ? "null" : (word?.toLowerCase() ?? whole);
}

/** The list or object, or else the cell as it is. */
export function literalIn(cell: unknown): unknown {
  if (typeof cell !== "string" || (cell[0] !== "[" && cell[0] !== "{")) return cell;
  return parseJson(cell) ?? parseJson(cell.replace(PYTHON, asJson)) ?? cell;
}
