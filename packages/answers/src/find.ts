// Finds the puzzles that rows name, in a collection that may be in memory or in the store.
import type { ReadEntry } from "@solveyard/intake";
import type { PuzzleName } from "./row.ts";

/** What grading needs of a collection's entry. An invalid one has a message, and no hash or body. */
export type ListedPuzzle = Pick<ReadEntry, "position" | "file" | "index" | "title" | "hash" | "body" | "message"> & {
  /** The parsed puzzle, where the list has it at hand. */
  puzzle?: unknown;
  /** As its file writes it, where that was asked for. */
  text?: string | null;
};

/** As many as one batch of rows can name. */
const PARSED_KEPT = 1000;

export interface PuzzleList {
  /** The puzzles at these positions, in any order. A position that the collection lacks gives nothing. */
  at(positions: number[]): Promise<ListedPuzzle[]>;
  /** The first puzzle with each of these hashes, in any order. */
  withHashes(hashes: string[]): Promise<ListedPuzzle[]>;
  /** The first puzzle of each file. */
  fileStarts(): Promise<Pick<ListedPuzzle, "file" | "position">[]>;
}

/**
 * A list of the entries that a reader gives. It reads no further than it is asked to, so answers in input order find their
 * puzzles freshly parsed. Of earlier puzzles it keeps the canonical text, which is smaller.
 */
export function listInMemory(entries: Iterable<ReadEntry>): PuzzleList & { countDistinct(): number } {
  const reader = entries[Symbol.iterator]();
  const puzzles: ListedPuzzle[] = [];
  let byHash: Map<string | null, ListedPuzzle> | undefined;
  function readUpTo(last: number): ListedPuzzle[] {
    while (puzzles.length < last) {
      const next = reader.next();
      if (next.done) break;
      const { position, file, index, title, hash, body, message, puzzle, text } = next.value;
      puzzles.push({ position, file, index, title, hash, body, message, puzzle, text });
      if (position > PARSED_KEPT) puzzles[position - PARSED_KEPT - 1].puzzle = undefined;
    }
    return puzzles;
  }
  function firstByHash(): Map<string | null, ListedPuzzle> {
    byHash ??= new Map(
      readUpTo(Infinity)
        .toReversed()
        .map((puzzle) => [puzzle.hash, puzzle]),
    );
    return byHash;
  }
  return {
    at: async (positions) => positions.map((position) => readUpTo(position)[position - 1]).filter(Boolean),
    withHashes: async (hashes) => hashes.flatMap((hash) => firstByHash().get(hash) ?? []),
    countDistinct: () => firstByHash().size - Number(firstByHash().has(null)),
    fileStarts: async () => readUpTo(Infinity).filter(({ index }) => index === 1),
  };
}

/** Whether one name is the end of the other, folder by folder, as `000.txt` is of `boxoban/hard/000.txt`. */
function endAlike(one: string, other: string): boolean {
  const [longer, shorter] = one.length > other.length ? [one, other] : [other, one];
  return `/${longer}`.replaceAll("\\", "/").endsWith(`/${shorter}`.replaceAll("\\", "/"));
}

type FileStart = Awaited<ReturnType<PuzzleList["fileStarts"]>>[number];

/** A puzzle, or the reason why a row names none. */
type Found = ListedPuzzle | string;

/** A hash names a puzzle outright, and among duplicates a position picks one. Next is `position`, then `file` and `index`. */
export class PuzzleFinder {
  private starts: FileStart[] | undefined;
  private readonly files = new Map<string | undefined, FileStart | string>();

  constructor(private readonly list: PuzzleList) {}

  async find(names: readonly PuzzleName[]): Promise<Found[]> {
    if (names.some(({ position, index }) => position === undefined && index !== undefined)) {
      this.starts ??= await this.list.fileStarts();
    }
    const places = names.map((name) => this.positionOf(name));
    const listed = await this.list.at([...new Set(places.filter((place) => typeof place === "number"))]);
    const byPosition = new Map(listed.map((puzzle) => [puzzle.position, puzzle]));
    const placed = places.map((place, at): Found => {
      if (typeof place === "string") return place;
      const { position, index, file } = names[at];
      const puzzle = byPosition.get(place);
      if (position !== undefined) return puzzle ?? `there is no puzzle at position ${position}; positions count from 1`;
      return puzzle && puzzle.index === index
        ? puzzle
        : `${file ?? "the file"} has no puzzle ${index}; they count from 1`;
    });
    return this.followHashes(names, placed);
  }

  private async followHashes(names: readonly PuzzleName[], placed: Found[]): Promise<Found[]> {
    const sought = names.map(({ hash }, at) => {
      const found = placed[at];
      return typeof found !== "string" && found.hash === hash ? undefined : hash;
    });
    const hashes = [...new Set(sought.filter((hash) => hash !== undefined))];
    if (hashes.length === 0) return placed;
    const byHash = new Map((await this.list.withHashes(hashes)).map((puzzle) => [puzzle.hash, puzzle]));
    return sought.map((hash, at) =>
      hash === undefined ? placed[at] : (byHash.get(hash) ?? `no puzzle has the hash ${hash}`),
    );
  }

  private positionOf({ position, file, index }: PuzzleName): number | string {
    if (position !== undefined) return position;
    if (index === undefined) return 'the row names no puzzle: give "hash", "position", or "file" and "index"';
    const start = this.files.get(file) ?? this.fileNamed(file);
    this.files.set(file, start);
    return typeof start === "string" ? start : start.position + index - 1;
  }

  private fileNamed(name: string | undefined): FileStart | string {
    const starts = this.starts ?? [];
    if (name === undefined) return starts.length === 1 ? starts[0] : 'there are several files, so "index" needs "file"';
    const exact = starts.filter(({ file }) => file === name);
    const [first, second] = exact.length > 0 ? exact : starts.filter(({ file }) => endAlike(file, name));
    if (second) return `"${name}" may be ${first.file} or ${second.file}`;
    return first ?? `there is no file "${name}" with puzzles`;
  }
}
