// Reads answers files of any format into rows. The format comes from a file's first lines.
import { Refusal } from "@solveyard/contracts";
import {
  openCollection,
  openTexts,
  type ReadEntry,
  type ReadOptions,
  type Source,
  type TextFile,
} from "@solveyard/intake";
import { type Kind, linesOf } from "@solveyard/solver";
import { csvRows, headerIn } from "./csv.ts";
import { type Answer, type AnswerRow, type Place, rowOf } from "./row.ts";

/** Enough for the header of any CSV file of answers. */
const HEAD_LENGTH = 4096;

const EXPECTED =
  'JSON Lines, CSV with a header that has "solution" and names the puzzle, or puzzles with their solutions';

function headOf({ text }: TextFile): string {
  let head = "";
  for (const chunk of text.chunks()) {
    head += chunk;
    if (head.length >= HEAD_LENGTH) break;
  }
  return head.slice(0, HEAD_LENGTH);
}

function jsonRow(place: Place, json: string): AnswerRow {
  try {
    return rowOf(place, JSON.parse(json));
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    return { ...place, fault: `the row is not JSON: ${error.message}` };
  }
}

function* jsonLineRows(file: TextFile): Iterable<AnswerRow> {
  let line = 0;
  for (const json of linesOf(file.text)) {
    line++;
    if (json.trim() !== "") yield jsonRow({ source: file.name, line }, json);
  }
}

/** A list is read whole. Its items are numbered in place of lines. */
function jsonListRows(file: TextFile): AnswerRow[] {
  try {
    const items: unknown[] = JSON.parse([...file.text.chunks()].join(""));
    return items.map((item, at) => rowOf({ source: file.name, line: at + 1 }, item));
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    throw new Refusal("invalid", `${file.name} is not JSON: ${error.message}`);
  }
}

/** The solutions that a file stores with this puzzle. */
export function storedAnswers({ file, position, hash, solutions }: ReadEntry): Answer[] {
  return solutions.map(({ line, solution }) => ({ source: file, line, position, hash: hash ?? undefined, solution }));
}

async function* puzzleFileRows(file: TextFile, kind: Kind, options: ReadOptions): AsyncIterable<AnswerRow> {
  const sources = [{ ...file, required: false }];
  try {
    const { entries } = await openCollection(sources, { ...options, kind: kind.name, warn: () => {} });
    for (const entry of entries) {
      // A position in the answers file says nothing about the collection, so a board without a hash names no puzzle.
      if (entry.hash !== null) yield* storedAnswers(entry);
      else
        yield* entry.solutions.map(({ line }) => ({
          source: file.name,
          line,
          fault: `its board is invalid: ${entry.message}`,
        }));
    }
  } catch (error) {
    // A file with no puzzle has no rows, and the caller says which formats there are.
    if (!(error instanceof Refusal) || error.reason === "too-large") throw error;
  }
}

function rowsOf(file: TextFile, kind: Kind, options: ReadOptions): Iterable<AnswerRow> | AsyncIterable<AnswerRow> {
  const head = headOf(file);
  if (/^\s*\{/.test(head)) return jsonLineRows(file);
  if (/^\s*\[\s*\{/.test(head)) return jsonListRows(file);
  const header = headerIn(head);
  return header ? csvRows(file, header) : puzzleFileRows(file, kind, options);
}

/** Every row of the sources, which may be archives, in order. Throws a `Refusal` if there is none. */
export async function* readAnswers(
  sources: readonly Source[],
  kind: Kind,
  options: ReadOptions,
): AsyncIterable<AnswerRow> {
  let total = 0;
  for (const file of await openTexts(sources, options)) {
    const before = total;
    for await (const row of rowsOf(file, kind, options)) {
      total++;
      yield row;
    }
    if (total > before) continue;
    if (file.required) throw new Refusal("invalid", `found no answer in ${file.name}: give ${EXPECTED}`);
    options.warn(`${file.name} holds no answer; it is skipped`);
  }
  if (total === 0) throw new Refusal("invalid", `found no answer: give ${EXPECTED}`);
}
