// Whatever is stored as a result comes back the same, whether Postgres prints it or Node does.
import { fileURLToPath } from "node:url";
import { BUILT_IN } from "@solveyard/built-in-kinds";
import { type Collection, type ResultData, type Run, resultData } from "@solveyard/contracts";
import {
  appendEntries,
  beginCollection,
  Database,
  getRun,
  migrate,
  publishCollection,
  serverAddress,
  startEmbedded,
  streamResults,
} from "@solveyard/store";
import { importRun } from "@solveyard/store/answers";
import { packEntries } from "@solveyard/store/entry-batch";
import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { insertMissingResults } from "../../packages/store/src/results/insert-results.ts";
import { jsonLines } from "../support/command.ts";
import { Scratch } from "../support/scratch.ts";
import { hasServers } from "../support/servers.ts";
import { migratedDatabase, migratedFolder } from "../support/stores.ts";

const THREAD = fileURLToPath(new URL("../../dist/embedded-thread.js", import.meta.url));
const MIGRATIONS = fileURLToPath(new URL("../../prisma/migrations", import.meta.url));
const ENTRIES = 40;
const IDENTITY = { idempotencyKey: null, requestDigest: "digest", owner: null, reuse: false };

const character = fc.oneof(
  fc.constantFrom(...'"\\{},\n\t\x01\x7f\u2028'),
  fc.string({ unit: "binary", minLength: 1, maxLength: 1 }),
);
const text = fc.string({ unit: character.filter((one) => one !== "\0") });
const count = fc.integer({ min: 0, max: 2 ** 40 });
const time = count.map((microseconds) => microseconds / 1000);

const someData = fc
  .record({
    status: fc.constantFrom("solved", "unsolvable", "gave-up", "invalid", "error", "rejected"),
    limit: fc.constantFrom(null, "time", "states"),
    message: fc.option(text),
    solution: fc.option(text),
    optimal: fc.constantFrom(null, "pushes"),
    explored: fc.option(count),
    wallMs: time,
    cpuMs: time,
    peakBytes: fc.option(fc.constantFrom(0, 2 ** 31, 2 ** 32 + 1, Number.MAX_SAFE_INTEGER)),
    stats: fc.record({ words: text, number: count }, { requiredKeys: [], noNullPrototype: true }),
    solverVersion: fc.constantFrom(null, "b", "a"),
    machine: fc.option(text),
    seed: fc.option(count),
    backstop: fc.boolean(),
    hasLog: fc.boolean(),
    failedAt: fc.option(fc.nat()),
    warning: fc.option(text),
    moves: fc.option(fc.nat()),
    pushes: fc.option(fc.nat()),
  })
  .map(resultData);

const entries = fc
  .sample(fc.record({ file: text, title: fc.option(text), warnings: fc.array(text, { maxLength: 2 }) }), {
    seed: 1,
    numRuns: ENTRIES,
  })
  .map((entry, at) => {
    const hash = at % 7 === 0 ? null : `v1:${at}`;
    return {
      ...entry,
      position: at + 1,
      index: at + 1,
      line: at,
      notation: "sok",
      hash,
      message: null,
      duplicateOf: null,
    };
  });

async function all<Item>(items: AsyncIterable<Item>) {
  const gathered: Item[] = [];
  for await (const item of items) gathered.push(item);
  return gathered;
}

describe.each(["embedded", "postgres"])("on the store %s", (way) => {
  const scratch = new Scratch();
  const skip = way === "postgres" && !hasServers;
  let database: Database;
  let collection: Collection;

  beforeAll(async () => {
    if (skip) return;
    const embedded = way === "embedded" ? await startEmbedded(await migratedFolder(scratch), THREAD) : undefined;
    database = new Database(embedded ? embedded.address : serverAddress(await migratedDatabase(scratch)), BUILT_IN);
    scratch.onClose(() => database.close().then(() => embedded?.stop()));
    await migrate(database, MIGRATIONS);
    const id = await beginCollection(database, {
      name: "a",
      kind: "sokoban",
      owner: null,
      encoding: null,
      symbols: null,
      notation: null,
    });
    await appendEntries(database, id, packEntries([], entries));
    const totals = { total: ENTRIES, invalid: 0, duplicates: 0, warnings: [] };
    ({ collection } = await publishCollection(database, id, totals, IDENTITY));
  });
  afterAll(() => scratch.close());

  /** The results go to the positions in turn, so the repeats come later in the list. */
  function store(data: ResultData[]) {
    const wanted = {
      collection,
      selection: "answers" as const,
      identity: IDENTITY,
      owner: null,
      label: null,
      solver: 'a "b"',
    };
    const results = data.map((one, at) => ({ position: (at % ENTRIES) + 1, data: one }));
    return importRun(database, wanted, (add) => add(results)) as Promise<Run>;
  }

  async function printed(run: Run) {
    const results = (await all(streamResults(database, run, {}))).flat();
    return results.map((result) => `${JSON.stringify(result)}\n`).join("");
  }

  test.skipIf(skip)("any results come back as they were stored, and the run counts them", async () => {
    const copies = fc.tuple(someData, fc.integer({ min: 1, max: 3 })).map(([one, times]) => Array(times).fill(one));
    const lists = fc.oneof(copies, fc.array(someData, { minLength: 1, maxLength: ENTRIES, size: "max" }));
    const property = fc.asyncProperty(lists, async (data) => {
      const run = await store(data);
      expect(jsonLines(await printed(run))).toMatchObject(
        data.map(({ warning, seed, ...shown }, at) => {
          const { file, title, hash, warnings } = entries[at];
          return { ...shown, file, title, hash, seed: seed ?? run.seed, warnings: warnings.concat(warning ?? []) };
        }),
      );
      const sum = (some, of) => some.reduce((total, one) => total + Math.round(of(one)), 0);
      const decided = data.filter(({ status }) => status === "solved" || status === "unsolvable");
      expect(run).toMatchObject({
        done: data.length,
        counts: { "gave-up": sum(data, ({ status }) => status === "gave-up") },
        explored: sum(data, ({ explored }) => explored),
        cpuMs: sum(data, ({ cpuMs }) => cpuMs * 1000) / 1000,
        decidedCpuMs: sum(decided, ({ cpuMs }) => cpuMs * 1000) / 1000,
        solverVersions: [...new Set(data.flatMap(({ solverVersion }) => solverVersion ?? []))].sort(),
      });
    });
    await fc.assert(property, { seed: 1, numRuns: 30 });
  });

  test.skipIf(skip)("pages may end among a puzzle's repeats, and stay small where solutions are long", async () => {
    const solutionAt = (at) => (at % 900 === 5 ? "r".repeat(3_000_000) : `u${at}`);
    const run = await store(
      Array.from({ length: 4500 }, (_, at) => resultData({ status: "solved", solution: solutionAt(at) })),
    );
    const pages = (await all(streamResults(database, run, {}))).map((page) => page.map(({ solution }) => solution));
    expect(Math.max(...pages.map((page) => page.join("").length))).toBeLessThan(6_000_000);
    expect(
      pages.flat().sort().join() ===
        Array.from({ length: 4500 }, (_, at) => solutionAt(at))
          .sort()
          .join(),
    ).toBe(true);
  });

  test.skipIf(skip).each([
    [2, 3],
    [3, 2],
  ])("a result that is delivered twice counts once: %i, %i", async (...order) => {
    const [first, again] = [1, 10].map((explored) => resultData({ status: "solved", explored }));
    const { id } = await store([first, first]);
    const results = order.map((position) => ({ position, repeat: 1, data: again }));
    await database.bulkTransaction((bulk) =>
      insertMissingResults(bulk, { id: Number(id), measures: ["pushes", "moves"] }, results),
    );
    const run = await getRun(database, Number(id));
    expect(run).toMatchObject({ counts: { solved: 3 }, explored: 12 });
    expect(jsonLines(await printed(run))).toMatchObject([{ explored: 1 }, { explored: 1 }, { explored: 10 }]);
  });
});
