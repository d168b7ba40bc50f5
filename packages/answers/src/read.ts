// Reads answers files into rows: those of a table, or the solutions that a file of puzzles stores.
import { Refusal } from "@solveyard/contracts";
import {
  isCells,
  type LocalFiles,
  openCollection,
  openTexts,
  type ReadEntry,
  type ReadOptions,
  type Source,
  type Table,
  type TextFile,
  tableOf,
} from "@solveyard/intake";
import { extended, type Kind, openingOf } from "@solveyard/solver";
import { ANSWERS, type Answer, AnswerMapper, type AnswerRow, OWN_ANSWERS } from "./row.ts";

const ROWS_JUDGED = 10;
const OPENING_LENGTH = 100;
const EXPECTED =
  'JSON Lines, Parquet, CSV with a header that has "solution" and names the puzzle, or puzzles with their solutions';
const EXPECTED_ALONE = 'JSON Lines, Parquet or CSV with "puzzle" and "solution", or else name the files of puzzles';

/** A batch ends at this many rows, or once its solutions have this many characters. */
const BATCH_ROWS = 1000;
export const BATCH_LENGTH = 2_000_000;

/** The solutions that a file stores with this puzzle. */
export function storedAnswers({ file, position, hash, solutions }: ReadEntry): Answer[] {
  return solutions.map((stored) => extended(stored, { source: file, position, hash: hash ?? undefined }));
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

function* tableRows(file: TextFile, table: Table, { warn }: ReadOptions, bringPuzzles: boolean): Iterable<AnswerRow> {
  const mapper = new AnswerMapper(file.name, table, warn, bringPuzzles);
  for (const row of table.rows()) {
    if ("fault" in row && row.isLast) throw new Refusal("invalid", `${file.name}, line ${row.line}: ${row.fault}`);
    yield mapper.answerOf(row);
  }
}

/** A file of boards may open with a title in brackets, so a table must have an object among its first rows. */
function holdsObjects(table: Table): boolean {
  let judged = 0;
  for (const row of table.rows()) {
    if ("value" in row ? isCells(row.value) : row.isLast) return true;
    if (++judged === ROWS_JUDGED) break;
  }
  return false;
}

function rowsOf(
  file: TextFile,
  kind: Kind | null,
  options: ReadOptions,
): Iterable<AnswerRow> | AsyncIterable<AnswerRow> {
  const table = tableOf(file.text, kind ? ANSWERS : OWN_ANSWERS);
  const isTable =
    table && (table.untyped || /^\[?\s*\{/.test(openingOf(file.text, OPENING_LENGTH)) || holdsObjects(table));
  if (isTable) return tableRows(file, table, options, kind === null);
  return kind ? puzzleFileRows(file, kind, options) : [];
}

/**
 * Every row of the sources, which may be archives, in order. Throws a `Refusal` if there is none. `kind` is that of the
 * collection which they answer, or null where they bring their own puzzles.
 */
export async function* readAnswers(
  sources: readonly Source[],
  kind: Kind | null,
  options: ReadOptions,
): AsyncIterable<AnswerRow> {
  const expected = kind ? EXPECTED : EXPECTED_ALONE;
  let total = 0;
  for (const file of await openTexts(sources, options)) {
    const before = total;
    for await (const row of rowsOf(file, kind, options)) {
      total++;
      yield row;
    }
    if (total > before) continue;
    if (file.required) throw new Refusal("invalid", `found no answer in ${file.name}: give ${expected}`);
    options.warn(`${file.name} holds no answer; it is skipped`);
  }
  if (total === 0) throw new Refusal("invalid", `found no answer: give ${expected}`);
}

export async function* inBatches(rows: AsyncIterable<AnswerRow>): AsyncIterable<AnswerRow[]> {
  let batch: AnswerRow[] = [];
  let length = 0;
  for await (const row of rows) {
    length += "solution" in row ? (row.solution?.length ?? 0) : 0;
    if (batch.push(row) < BATCH_ROWS && length < BATCH_LENGTH) continue;
    yield batch;
    [batch, length] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}

/** The rows at a path on this machine. JSON Lines on a pipe never wait for the rows that follow them. */
export async function* answersAt(
  files: LocalFiles,
  path: string,
  kind: Kind | null,
  { encoding, symbols }: Pick<ReadOptions, "encoding" | "symbols">,
): AsyncIterable<AnswerRow[]> {
  const found = await files.rowsOrSources(path, kind ? ANSWERS : OWN_ANSWERS, encoding);
  if (Array.isArray(found)) return yield* inBatches(readAnswers(found, kind, files.reading({ encoding, symbols })));
  const mapper = new AnswerMapper(path, { untyped: false, decimalComma: false }, files.warn, kind === null);
  for await (const rows of found) yield rows.map((row) => mapper.answerOf(row));
}
