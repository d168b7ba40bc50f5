// Gives names to the puzzles of a comparison's lists and plots. A comparison itself holds only their positions.
import {
  comparedCactus,
  comparedPuzzle,
  type Examples,
  examplesFor,
  listPage,
  type PuzzleName,
  placeOf,
  puzzleName,
  scatter,
} from "@solveyard/analysis";
import {
  type ComparedCactus,
  ComparedPuzzle,
  type ComparedPuzzleQuery,
  type Page,
  Refusal,
  type Run,
  type Scatter,
  type ScatterQuery,
} from "@solveyard/contracts";
import { z } from "zod";
import { sql } from "../database/bulk.ts";
import type { Database } from "../database/database.ts";
import { readCursor, toPage } from "../database/paging.ts";
import type { OpenComparison } from "./comparisons.ts";
import { drive } from "./pace.ts";

const NameRow = ComparedPuzzle.pick({ hash: true, file: true, index: true, title: true });

type Place = [run: Run, position: number];

/** In the order of the places. */
async function namesAt(database: Database, places: Place[]): Promise<PuzzleName[]> {
  const collectionIds = places.map(([run]) => Number(run.collectionId));
  const positions = places.map(([, position]) => position);
  const found = await database.bulk.rows(
    NameRow,
    sql`SELECT e.* FROM unnest(${collectionIds}::int[], ${positions}::int[])
        WITH ORDINALITY AS wanted (collection_id, position, number),
      LATERAL (SELECT hash, file, index, title FROM entries
        WHERE collection_id = wanted.collection_id AND position = wanted.position OFFSET 0) e
      ORDER BY number`,
  );
  if (found.length < places.length) throw new Refusal("not-found", "a collection of these runs has been deleted");
  return found;
}

export async function listComparedPuzzles(
  database: Database,
  { comparison, compared }: OpenComparison,
  { list, limit, cursor }: Pick<ComparedPuzzleQuery, "list" | "limit" | "cursor">,
): Promise<Page<ComparedPuzzle>> {
  const listed = listPage(compared, list, readCursor(cursor, z.int()) ?? -1, limit + 1);
  const page = toPage(
    listed,
    limit,
    ({ key }) => key,
    ({ pair }) => pair,
  );
  const places = page.items.map((pair): Place => {
    const [side, position] = placeOf(compared, pair);
    return [comparison[side], position];
  });
  const names = await namesAt(database, places);
  const collectionIds = { base: comparison.base.collectionId, head: comparison.head.collectionId };
  return {
    ...page,
    items: page.items.map((pair, at) =>
      comparedPuzzle(compared, pair, names[at], collectionIds, database.kinds.fieldsOf(comparison.head.kind)),
    ),
  };
}

/** The first puzzles of the lists that a written comparison shows. */
export function examplesOf(database: Database, open: OpenComparison): Promise<Examples> {
  return examplesFor(
    open.comparison,
    async (list, limit) => (await listComparedPuzzles(database, open, { list, limit })).items,
  );
}

export async function getScatter(
  database: Database,
  { comparison, compared }: OpenComparison,
  { metric, limit }: Pick<ScatterQuery, "metric" | "limit">,
): Promise<Scatter> {
  const { total, points } = await drive(scatter(compared, metric, limit));
  const names = await namesAt(
    database,
    points.map((point) => [comparison.head, point.headPosition]),
  );
  const named = points.map((point, at) => ({ ...point, title: puzzleName(names[at]), file: names[at].file }));
  return { metric, total, points: named };
}

export function getComparedCactus({ compared }: OpenComparison): Promise<ComparedCactus> {
  return drive(comparedCactus(compared));
}
