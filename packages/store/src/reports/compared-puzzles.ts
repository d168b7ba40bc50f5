import {
  describeChange,
  EXAMPLES_PER_LIST,
  type Examples,
  listPage,
  listsOf,
  listsToShow,
  puzzleName,
  type Standing,
  scatter,
} from "@solveyard/analysis";
import {
  type ComparedPuzzle,
  type ComparedPuzzleQuery,
  type ComparedSide,
  type Page,
  Refusal,
  type Run,
  type Scatter,
  type ScatterQuery,
} from "@solveyard/contracts";
import { z } from "zod";
import { type Database, rows, sql } from "../database.ts";
import { readCursor, toPage } from "../paging.ts";
import type { OpenComparison } from "./comparisons.ts";
import { drive } from "./pace.ts";

type Identity = Pick<ComparedPuzzle, "hash" | "file" | "index" | "title">;
type Place = [run: Run, position: number];

/** In the order of the places. */
async function identities(database: Database, places: Place[]): Promise<Identity[]> {
  const found = await rows<Identity>(
    database.prisma,
    sql`SELECT e.* FROM unnest(${places.map(([run]) => Number(run.collectionId))}::int[], ${places.map(([, position]) => position)}::int[])
        WITH ORDINALITY AS wanted (collection_id, position, number),
      LATERAL (SELECT hash, file, index, title FROM entries
        WHERE collection_id = wanted.collection_id AND position = wanted.position OFFSET 0) e
      ORDER BY number`,
  );
  if (found.length < places.length) throw new Refusal("not-found", "a collection of these runs has been deleted");
  return found;
}

function sideOf(run: Run, position: number, standing: Standing | null): ComparedSide | null {
  if (!standing) return null;
  const { status, limit, moves, pushes, steps, optimal, explored, cpuMs } = standing;
  return { collectionId: run.collectionId, position, status, limit, moves, pushes, steps, optimal, explored, cpuMs };
}

export async function listComparedPuzzles(
  database: Database,
  { comparison, compared }: OpenComparison,
  { list, limit, cursor }: Pick<ComparedPuzzleQuery, "list" | "limit" | "cursor">,
): Promise<Page<ComparedPuzzle>> {
  const { basePositions, headPositions, changes } = compared;
  const listed = listPage(compared, list, readCursor(cursor, z.int()) ?? -1, limit + 1);
  const page = toPage(
    listed,
    limit,
    ({ key }) => key,
    ({ pair }) => pair,
  );
  const named = await identities(
    database,
    page.items.map((pair) =>
      headPositions[pair] ? [comparison.head, headPositions[pair]] : [comparison.base, basePositions[pair]],
    ),
  );
  const items = page.items.map((pair, at) => {
    const base = compared.base.get(basePositions[pair]);
    const head = compared.head.get(headPositions[pair]);
    return {
      ...named[at],
      changes: listsOf(changes[pair]),
      summary: describeChange(changes[pair], base, head),
      base: sideOf(comparison.base, basePositions[pair], base),
      head: sideOf(comparison.head, headPositions[pair], head),
    };
  });
  return { ...page, items };
}

/** The first puzzles of the lists that a written report shows. */
export async function examplesOf(database: Database, open: OpenComparison): Promise<Examples> {
  const examples: Examples = {};
  for (const list of listsToShow(open.comparison)) {
    examples[list] = (await listComparedPuzzles(database, open, { list, limit: EXAMPLES_PER_LIST })).items;
  }
  return examples;
}

export async function getScatter(
  database: Database,
  { comparison, compared }: OpenComparison,
  { metric, limit }: Pick<ScatterQuery, "metric" | "limit">,
): Promise<Scatter> {
  const { total, points } = await drive(scatter(compared, metric, limit));
  const named = await identities(
    database,
    points.map((point) => [comparison.head, point.headPosition]),
  );
  return { metric, total, points: points.map((point, at) => ({ ...point, title: puzzleName(named[at]) })) };
}
