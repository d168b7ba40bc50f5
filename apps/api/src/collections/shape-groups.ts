// Groups a collection's puzzles by shape. This is worked out from the stored texts when somebody first asks, so uploads
// pay nothing for it and collections of any age have it. A collection's puzzles never change, so the answer is cached.
import { setImmediate } from "node:timers/promises";
import { type Collection, MEGABYTE } from "@solveyard/contracts";
import { DuplicateFinder, kindNamed, shapeOf } from "@solveyard/intake";
import { type Database, listDistinctBodies } from "@solveyard/store";
import { LRUCache } from "lru-cache";
import type { Services } from "../services.ts";

/** Few enough that the embedded database is soon free for others, even if the boards are the largest. */
const PUZZLES_PER_READ = 1000;
/** How long the computing may keep other requests waiting. */
const TURN_MS = 5;
const CACHE_BYTES = 256 * MEGABYTE;

/** About what an item of `groups` takes. */
const GROUP_BYTES = 150;

interface ShapeGroups {
  /** Each shape that two or more puzzles have, with the first one's position, in that order. */
  groups: { shape: string; first: number }[];
  /** For each position, the next one with the same shape, or 0. It is empty if there is no group. */
  next: Int32Array;
}

async function findGroups({ database, closing, registry }: Services, collection: Collection): Promise<ShapeGroups> {
  const kind = kindNamed(registry, collection.kind);
  const finder = new DuplicateFinder();
  const groups: ShapeGroups["groups"] = [];
  const next = new Int32Array(collection.total + 1);
  /** For the first position of each group, its last so far. */
  const last = new Int32Array(collection.total + 1);
  for (let from = 1; kind.shape && from <= collection.total; from += PUZZLES_PER_READ) {
    closing.throwIfAborted();
    const puzzles = await listDistinctBodies(database, collection, [from, from + PUZZLES_PER_READ - 1]);
    let turnEnd = performance.now() + TURN_MS;
    for (const { position, body } of puzzles) {
      const shape = shapeOf(kind, kind.load(body));
      const first = shape === null ? null : finder.firstOf(shape, position);
      if (shape !== null && first !== null) {
        if (last[first] === 0) groups.push({ shape, first });
        next[last[first] || first] = position;
        last[first] = position;
      }
      if (performance.now() < turnEnd) continue;
      await setImmediate();
      turnEnd = performance.now() + TURN_MS;
    }
  }
  return { groups: groups.sort((a, b) => a.first - b.first), next: groups.length > 0 ? next : new Int32Array(0) };
}

type Cache = LRUCache<string, ShapeGroups, Collection>;
const caches = new WeakMap<Database, Cache>();

/** Requests that come together share one computation. */
export function shapeGroupsOf(services: Services, collection: Collection): Promise<ShapeGroups> {
  const cache: Cache =
    caches.get(services.database) ??
    new LRUCache({
      maxSize: CACHE_BYTES,
      sizeCalculation: ({ groups, next }) => (groups.length + 1) * GROUP_BYTES + next.byteLength,
      ignoreFetchAbort: true,
      fetchMethod: (_id, _stale, { context }) => findGroups(services, context),
    });
  caches.set(services.database, cache);
  return cache.forceFetch(collection.id, { context: collection });
}
