import { z } from "zod";
import { Id, IdInput, InBin, PageQuery, Timestamp, text } from "./common.ts";

export const Collection = z.object({
  id: Id,
  name: z.string(),
  kind: z.string(),
  total: z.number().describe("Puzzles, with duplicates and invalid ones"),
  invalid: z.number(),
  duplicates: z.number().describe("Puzzles that repeat an earlier one"),
  warnings: z.array(z.string()).describe("About whole files, such as those skipped"),
  baselineRunId: Id.nullable(),
  owner: z.string().nullable(),
  notation: z.string().nullable().describe("The notation that the upload named"),
  encoding: z.string().nullable().describe("The encoding that the upload named"),
  symbols: z.string().nullable().describe("The symbols that the upload named"),
  createdAt: Timestamp,
  deletedAt: Timestamp.nullable().describe("When it went to the bin"),
});
export type Collection = z.infer<typeof Collection>;

export const CollectionQuery = PageQuery.extend({
  owner: text(200).optional(),
  q: text(200).optional().describe("Part of a name"),
  deleted: InBin,
});
export type CollectionQuery = z.output<typeof CollectionQuery>;

export const UploadQuery = z.object({
  name: text(200).optional(),
  kind: text(40).optional().describe("Settles a doubt about the content"),
  notation: text(40).optional().describe("Names the files' notation outright; /kinds lists them"),
  encoding: text(40).optional().describe("The files' encoding, such as gbk"),
  symbols: text(200).optional().describe("Other symbols for a board's squares, such as wall=X,box=*"),
  reuse: z.stringbool().optional().describe("Answer 200 with an earlier collection of the same name and files, if any"),
});

export const CollectionChange = z.strictObject({
  name: text(200).min(1).optional(),
  baselineRunId: IdInput.nullable().optional().describe("The run that comparisons start from by default"),
});
export type CollectionChange = z.output<typeof CollectionChange>;

/** The fields that say which puzzle a line of `check` or a result is about. */
export const PuzzleIdentity = z.object({
  file: z.string(),
  index: z.number().describe("From 1 within its file"),
  position: z.number().describe("From 1 within its collection"),
  title: z.string().nullable(),
  kind: z.string(),
  hash: z.string().nullable().describe("Null for an invalid puzzle"),
  warnings: z.array(z.string()),
});
export type PuzzleIdentity = z.infer<typeof PuzzleIdentity>;

export const Entry = PuzzleIdentity.extend({
  line: z.number(),
  notation: z.string().nullable().describe("The notation that it was read in, where that is known"),
  valid: z.boolean(),
  message: z.string().nullable(),
  facts: z.record(z.string(), z.union([z.number(), z.string(), z.boolean()])),
  duplicateOf: z.number().nullable().describe("The position of the first puzzle with this hash"),
});
export type Entry = z.infer<typeof Entry>;

export const EntryDetail = Entry.extend({
  text: z.string().nullable().describe("The puzzle in its kind's standard format"),
});
export type EntryDetail = z.infer<typeof EntryDetail>;

export const Pictures = z.object({
  start: z.string().nullable().describe("Null for an invalid puzzle, and unless its kind was loaded with --kinds"),
  end: z.string().nullable().describe("Where the chosen result's solution leads, if it solves this puzzle"),
});
export type Pictures = z.infer<typeof Pictures>;

export const EntryQuery = PageQuery.extend({
  only: z.enum(["invalid", "duplicates", "warnings"]).optional(),
  q: text(200).optional().describe("Part of a title or file name"),
});
export type EntryQuery = z.output<typeof EntryQuery>;

const MOST_TEXTS = 200;

export const TextQuery = z.object({
  positions: z
    .string()
    .transform((list) => list.split(","))
    .pipe(z.array(z.string().transform(Number).pipe(z.int32().min(1))).max(MOST_TEXTS))
    .describe(`At most ${MOST_TEXTS}, separated by commas`),
});

export const PuzzleText = z.object({
  position: z.number(),
  text: z.string().nullable().describe("Null for an invalid puzzle, and for one that is too long for a list"),
});
export type PuzzleText = z.infer<typeof PuzzleText>;

export const UploadedFile = z.object({ number: z.number(), name: z.string(), bytes: z.number() });
export type UploadedFile = z.infer<typeof UploadedFile>;
