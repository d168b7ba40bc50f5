// Reads a collection: unpacks its files, settles their kind, and gives each puzzle its position, text and hash.
import { hash } from "node:crypto";
import { cleanText, describeLimit, Refusal, type ServiceLimits } from "@solveyard/contracts";
import type {
  Credits,
  Kind,
  Passage,
  Reading,
  ReadLimits,
  ReadSettings,
  Registry,
  Square,
  StoredSolution,
} from "@solveyard/solver";
import {
  askedKind,
  chooseKind,
  foreignFault,
  nameSome,
  type PuzzleFile,
  puzzleFile,
  readFile,
  type TextFile,
} from "./choose-kind.ts";
import { decodeFile, isEncoding } from "./decode.ts";
import type { Source } from "./sources.ts";
import type { Spool } from "./spool.ts";
import { Unpacker } from "./unpack.ts";

const HASH_VERSION = "v1";
const LONGEST_TITLE = 500;
const LONGEST_MESSAGE = 2000;
const KNOWN_ENCODINGS = "utf-8, utf-16le, windows-1252, windows-1251, gbk, big5, shift_jis, euc-kr";
export const NOTATION_HINT =
  "for boards in other symbols give --symbols, as in wall=X,box=*, or else name the --notation";
const NO_SOLUTIONS: readonly StoredSolution[] = [];

/** One puzzle of a collection. An invalid one has a message, and no puzzle, body or hash. */
export interface ReadEntry {
  file: string;
  index: number;
  position: number;
  line: number;
  title: string | null;
  /** The notation that it was read in. */
  notation: string | null;
  warnings: string[];
  message: string | null;
  puzzle: unknown;
  /** The kind's canonical text. */
  body: string | null;
  hash: string | null;
  /** The solutions that the file stores with the puzzle, unchecked. */
  solutions: readonly StoredSolution[];
  /** Where the cropped board starts on the board as the file draws it, if it does not start with it. */
  origin: Square | null;
  /** With `withText`, the puzzle as the file writes it, or else its `body` if the kind's reader keeps no such text. */
  text: string | null;
  /** With `withPassage`, the entry's lines of the file, if its format can hold solutions. */
  passage: Passage | null;
  /** With `withPassage`, what the file says of the puzzle. */
  credits: Credits | null;
}

export interface ReadOptions extends ReadSettings {
  registry: Registry;
  kind?: string | undefined;
  /** The name of the files' encoding, as the user gives it. */
  encoding?: string | undefined;
  limits: ServiceLimits;
  /** Holds unpacked files, so it must last as long as the entries are read. */
  spool: Spool;
  /** Hears of each file that is skipped. */
  warn(message: string): void;
}

export interface OpenCollection {
  kind: Kind;
  /** Read lazily, once. Throws a `Refusal` on finding that the input is past a limit or has no puzzle. */
  entries: Iterable<ReadEntry>;
}

/** What entries call the file. */
export function nameOf({ name }: Source): string {
  return cleanText(name, LONGEST_TITLE);
}

export function hashOf(kind: Kind, body: string): string {
  return `${HASH_VERSION}:${hash("sha256", `${kind.name}\n${body}`)}`;
}

/** Equal for puzzles that look alike, and null where the kind has no such notion. */
export function shapeOf(kind: Kind, puzzle: unknown): string | null {
  return kind.shape ? hashOf(kind, kind.shape(puzzle)) : null;
}

export function readLimits(limits: ServiceLimits, taken: number): ReadLimits {
  return { puzzlesLeft: limits.puzzles - taken, maxPuzzles: limits.puzzles, maxXmlDepth: limits.xmlDepth };
}

function noPuzzle(files: readonly Source[], kind: string | undefined): Refusal {
  const where = files.length > 0 ? nameSome(files) : "the input";
  const hints = `${NOTATION_HINT}; for UTF-16 with no byte-order mark give --encoding utf-16`;
  return new Refusal("invalid", `found no ${kind ? `${kind} ` : ""}puzzle in ${where}; ${hints}`);
}

function skip(file: Source, options: ReadOptions): void {
  if (file.required) throw noPuzzle([file], options.kind);
  options.warn(`${file.name} holds no ${options.kind ? `${options.kind} ` : ""}puzzle; it is skipped`);
}

export function toEntry(
  kind: Kind,
  reading: Exclude<Reading<unknown>, { type: "refused" }>,
  file: string,
  index: number,
  position: number,
  settings: ReadSettings,
): ReadEntry {
  const valid = reading.type === "puzzle";
  const body = valid ? kind.print(reading.puzzle) : null;
  return {
    file,
    index,
    position,
    line: reading.line,
    notation: reading.notation ?? null,
    title: reading.title === null ? null : cleanText(reading.title, LONGEST_TITLE),
    warnings: valid ? reading.warnings.map((warning) => cleanText(warning, LONGEST_MESSAGE)) : [],
    message: valid ? null : cleanText(reading.message, LONGEST_MESSAGE),
    puzzle: valid ? reading.puzzle : null,
    body,
    hash: body === null ? null : hashOf(kind, body),
    solutions: reading.solutions ?? NO_SOLUTIONS,
    origin: reading.origin ?? null,
    text: settings.withText ? (reading.text ?? body) : null,
    passage: reading.passage ?? null,
    credits: reading.credits ?? null,
  };
}

function* readEntries(kind: Kind, files: readonly PuzzleFile[], options: ReadOptions): Iterable<ReadEntry> {
  const { limits } = options;
  let position = 0;
  for (const file of files) {
    let index = 0;
    for (const reading of readFile(kind, file, readLimits(limits, position), options)) {
      if (reading.type === "refused") throw new Refusal("too-large", `${file.name}: ${reading.message}`);
      if (position === limits.puzzles) {
        throw new Refusal("too-large", `the input holds more than ${describeLimit(limits, "puzzles", "puzzles")}`);
      }
      yield toEntry(kind, reading, file.name, ++index, ++position, options);
    }
    if (index === 0) skip(file, options);
  }
  if (position === 0) throw noPuzzle(files, options.kind);
}

/** Unpacks the sources into plain files, and gives each one's text, whatever it holds. */
export async function openTexts(sources: readonly Source[], options: ReadOptions): Promise<TextFile[]> {
  const encoding = options.encoding || undefined;
  if (encoding && !isEncoding(encoding)) {
    throw new Refusal("invalid", `unknown encoding "${encoding}" (some known ones: ${KNOWN_ENCODINGS})`);
  }
  const unpacker = new Unpacker(options.spool, options.limits);
  for (const source of sources) await unpacker.add(source);
  // Where nothing is left, the reason for that is the refusal.
  const fault = unpacker.files.length === 0 ? unpacker.faults.pop() : undefined;
  for (const skipped of unpacker.faults) options.warn(`${skipped}; it is skipped`);
  if (fault) throw new Refusal("invalid", fault);
  return unpacker.files.map((file) => ({
    ...file,
    name: nameOf(file),
    ...decodeFile(file.path, file.fromParquet ? "utf-8" : encoding),
  }));
}

/** The files that are in no foreign format. The others are skipped, unless one was asked for by name or none is left. */
function withoutForeign(files: readonly TextFile[], options: ReadOptions): TextFile[] {
  const faults = files.map((file) => (options.notation ? null : foreignFault(options.registry, file)));
  const kept = files.filter((_, at) => faults[at] === null);
  for (const [at, fault] of faults.entries()) {
    if (fault === null) continue;
    if (files[at].required || kept.length === 0) throw new Refusal("invalid", fault);
    options.warn(`${fault}; it is skipped`);
  }
  return kept;
}

/** Unpacks the sources and settles their kind. */
export async function openCollection(sources: readonly Source[], options: ReadOptions): Promise<OpenCollection> {
  const asked = askedKind(options.registry, options.kind, options);
  const files = withoutForeign(await openTexts(sources, options), options).map((file) =>
    puzzleFile(options.registry, file),
  );
  const chosen = chooseKind(options.registry, files, asked, readLimits(options.limits, 0), options.symbols);
  if (!chosen) throw noPuzzle(sources, options.kind);
  const [kind, readable] = chosen;
  const kept = new Set(readable);
  for (const file of files) if (!kept.has(file)) skip(file, options);
  return { kind, entries: readEntries(kind, readable, options) };
}
