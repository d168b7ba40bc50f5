// The dashboard has no code for a user's kind, so the server draws its puzzles.
import { stripVTControlCharacters } from "node:util";
import type { Collection, Pictures, PuzzleResultQuery } from "@solveyard/contracts";
import type { Database } from "../database/database.ts";
import { getSolution } from "../results/result-stream.ts";
import { getRun } from "../runs/runs.ts";
import { getEntry } from "./entries.ts";

export async function getPictures(
  database: Database,
  collection: Collection,
  position: number,
  { runId, sourcePosition = position, repeat = 1 }: Omit<PuzzleResultQuery, "limit" | "cursor">,
): Promise<Pictures> {
  const kind = database.registry.plugIn(collection.kind)?.kind;
  const text = kind && (await getEntry(database, collection, position)).text;
  if (!kind || !text) return { start: null, end: null };
  const puzzle = kind.load(text);
  const draw = (solution: string | null): string => stripVTControlCharacters(kind.draw(puzzle, solution));
  if (runId === undefined) return { start: draw(null), end: null };
  const { options } = await getRun(database, runId);
  const solution = await getSolution(database, runId, sourcePosition, repeat);
  return { start: draw(null), end: kind.check(puzzle, solution, options).valid ? draw(solution) : null };
}
