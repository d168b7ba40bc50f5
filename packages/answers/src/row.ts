// One row of an answers file, and how it is made from the fields that JSON or CSV give.
import { cleanText } from "@solveyard/contracts";
import { z } from "zod";

/** How a row names its puzzle. */
export interface PuzzleName {
  hash?: string | undefined;
  position?: number | undefined;
  file?: string | undefined;
  index?: number | undefined;
}

/** Where a row stands. */
export interface Place {
  /** The name of the answers file. */
  source: string;
  line: number;
}

export interface Answer extends Place, PuzzleName {
  /** Null where the row only has a status, such as `gave-up`. The empty string is a solution. */
  solution: string | null;
  status?: string | undefined;
  cpuMs?: number | undefined;
  explored?: number | undefined;
}

/** A row that cannot be read costs only itself. */
export interface UnreadableRow extends Place {
  fault: string;
}

export type AnswerRow = Answer | UnreadableRow;

const LARGEST_ORDINAL = 2 ** 31 - 1;
/** About thirty years. The sums of a run's rows must still fit the store's counters. */
const LARGEST_AMOUNT = 1e12;

/** The statuses under which an empty solution means that there is none: CSV has no other way to write null. */
const WITHOUT_SOLUTION = new Set(["unsolvable", "gave-up", "invalid", "cancelled", "error"]);

/** A field that may be missing, null or an empty cell. */
function optional<Value>(schema: z.ZodType<Value>): z.ZodType<Value | undefined> {
  return z.preprocess((value) => (value === null || value === "" ? undefined : value), schema.optional());
}

/** A number, or its text, which some spreadsheets write with a decimal comma. */
function numeric(expected: string, fits: (value: number) => boolean): z.ZodType<number | undefined> {
  const fromText = (value: unknown): unknown => (typeof value === "string" ? Number(value.replace(",", ".")) : value);
  return optional(z.preprocess(fromText, z.number(`must be ${expected}`).refine(fits, `must be ${expected}`)));
}

const ordinal = numeric("a whole number", (value) => Number.isInteger(value) && value >= 0 && value <= LARGEST_ORDINAL);
const amount = numeric("a number from 0 to 1e12", (value) => value >= 0 && value <= LARGEST_AMOUNT);
const word = optional(z.string("must be text").trim());
const piece = z.union([z.string(), z.number()]);

const Fields = z.object(
  {
    hash: word,
    position: ordinal,
    file: word,
    index: ordinal,
    solution: z.union([piece, z.array(piece)], "must be text, or a list of moves").nullish(),
    status: word,
    cpuMs: amount,
    explored: amount,
  },
  "is not an object",
);

export const FIELD_NAMES = Object.keys(Fields.shape);

export function rowOf(place: Place, given: unknown): AnswerRow {
  const parsed = Fields.safeParse(given);
  if (!parsed.success) {
    const [{ path, message }] = parsed.error.issues;
    return { ...place, fault: `${path.length > 0 ? `"${String(path[0])}"` : "the row"} ${message}` };
  }
  const { hash, position, file, index, solution, cpuMs, explored } = parsed.data;
  const status = parsed.data.status?.toLowerCase();
  if (solution === undefined && status === undefined) return { ...place, fault: 'the row has no "solution"' };
  const text = solution === null || solution === undefined ? null : cleanText([solution].flat().join(" "), Infinity);
  const isNone = text === "" && WITHOUT_SOLUTION.has(status ?? "");
  const { source, line } = place;
  return { source, line, hash, position, file, index, solution: isNone ? null : text, status, cpuMs, explored };
}
