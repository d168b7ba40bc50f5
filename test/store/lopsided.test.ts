// Stores with many copies, seeds or attempts. What a request costs is counted in statements, and in the rows that they
// take and give.
import { randomUUID } from "node:crypto";
import { BUILT_IN } from "@solveyard/built-in-kinds";
import { type Collection, ResultQuery } from "@solveyard/contracts";
import * as store from "@solveyard/store";
import { BestResults, listPuzzleResults, rankRuns } from "@solveyard/store/best";
import { listHistory } from "@solveyard/store/reports";
import { settingAside } from "@solveyard/store/tasks";
import { forgetWorker, recordHeartbeat, reshare } from "@solveyard/store/work";
import pg from "pg";
import { afterAll, beforeAll, expect, it, vi } from "vitest";
import { addCopies, addRuns } from "../support/lopsided.ts";
import { Scratch } from "../support/scratch.ts";
import { migratedStore } from "../support/store-address.ts";

const COPIES = 20_000;
const scratch = new Scratch();
let database: store.Database;
let collection: Collection;

beforeAll(async () => {
  database = new store.Database(await migratedStore(scratch), BUILT_IN);
  scratch.onClose(() => database.close());
  await database.kinds.enrol(database.bulk);
  collection = await store.getCollection(database, await addCopies(database.pool, COPIES));
});
afterAll(() => scratch.close());

async function cheaply(work, most = { statements: 100, values: 10_000 }) {
  const spy = vi.spyOn(pg.Client.prototype, "query");
  try {
    const value = await work();
    const values = spy.mock.calls.flatMap(([query, given]) => query.values ?? given ?? []).flat().length;
    expect(spy.mock.calls.length).toBeGreaterThan(0);
    expect(spy.mock.calls.length).toBeLessThan(most.statements);
    expect(values).toBeLessThan(most.values);
    return value;
  } finally {
    spy.mockRestore();
  }
}

const bestAt = async (position) => (await BestResults.open(database, Number(collection.id), {})).at(position);
const pageOf = (run, query) => store.listResults(database, run, ResultQuery.parse(query));

it("finds a puzzle's results without trying every copy in every run", async () => {
  const ids = await addRuns(database.pool, Number(collection.id), { runs: 200, repeats: 1 });
  expect(await cheaply(() => bestAt(7))).toMatchObject({ runId: String(ids[0]), sourcePosition: 1 });
  const { items } = await cheaply(() => listPuzzleResults(database, collection, 7, { limit: 3 }));
  expect(items.map(({ runId }) => Number(runId))).toEqual(ids.slice(-3).reverse());
});

it("reads an import with thousands of answers to one puzzle in a few statements", async () => {
  const [id] = await addRuns(database.pool, Number(collection.id), { runs: 1, repeats: 12_000 });
  const run = await store.getRun(database, id);
  for (const query of [{ sort: "pushes" }, { sort: "title", order: "desc" }, { order: "desc" }, { joined: "true" }])
    expect((await cheaply(() => pageOf(run, { ...query, limit: 1 }))).items).toHaveLength(1);
  expect((await cheaply(() => store.countJoined(database, run))).total).toBe(1);
  expect(await cheaply(() => bestAt(7))).toMatchObject({ runId: String(id), repeat: 12_000 });
  await database.pool.query("UPDATE runs SET disk_bytes = 0 WHERE id <> $1", [id]);
  const { items } = await cheaply(() => store.listUsage(database, { by: "run", limit: 1 }));
  expect(items[0].bytes).toBeGreaterThan(12_000 * 60);
});

it("sorts a cancelled run without deriving all its missing results", async () => {
  const [id] = await addRuns(database.pool, Number(collection.id), { runs: 1, repeats: 1000, cancelled: true });
  const run = await store.getRun(database, id);
  const places = async (query) =>
    (await cheaply(() => pageOf(run, { ...query, limit: 2 }))).items
      .map(({ position, repeat }) => [position, repeat])
      .join(" ");
  expect(await places({ sort: "title", order: "desc" })).toBe(`${COPIES},1000 ${COPIES},999`);
  expect(await places({ sort: "title", status: "cancelled" })).toBe("2,1 2,2");
  expect(await places({ sort: "pushes" })).toBe("1,1000 1,999");
  expect(await places({ sort: "status" })).toBe("2,1 2,2");
});

it("counts a run's many claims once for history, and again when a result of its kind comes or goes", async () => {
  const id = await addCopies(database.pool, 1);
  const [claiming] = await addRuns(database.pool, id, { runs: 1, repeats: 11_000 });
  await database.pool.query(`UPDATE results SET status = 'unsolvable', evidence = 'claimed', lengths = NULL WHERE run_id = ${claiming};
    UPDATE runs SET unsolvable = solved, solved = 0 WHERE id = ${claiming}; UPDATE collections SET name = 'claims' WHERE id = ${id}`);
  const history = () => listHistory(database, id, { order: "desc", limit: 1 });
  const refuted = await history();
  expect(await cheaply(history, { statements: 15, values: 100 })).toEqual(refuted);
  await database.pool.query("UPDATE runs SET deleted_at = now() WHERE id <> $1", [claiming]);
  expect(await history()).not.toEqual(refuted);
  await database.pool.query("UPDATE runs SET deleted_at = NULL");
});

it("sets aside a task that fails or was killed, reports it, and does the others", async () => {
  const sql = (text) => database.pool.query(text).then(({ rows }) => rows);
  await sql("UPDATE runs SET deleted_at = now() WHERE id > 3; UPDATE runs SET finished_at = now() - interval '1 hour'");
  await sql("ALTER TABLE ranked_runs ADD CONSTRAINT broken CHECK (id <> 1)");
  await sql("INSERT INTO upkeep_tasks VALUES ('ranking run', 2, 3, NULL, now() - interval '1 minute')");
  const errors = [];
  const round = async () => {
    await rankRuns(
      database,
      {},
      settingAside(database, ({ message }) => errors.push(message)),
    );
    return (await sql("SELECT id FROM ranked_runs ORDER BY id")).map(({ id }) => id);
  };
  const setAside = async () => (await store.takeCensus(database)).filter(({ subject }) => subject === "tasks");
  expect([await round(), await round()]).toEqual([[3], [3]]);
  expect(errors).toEqual([expect.stringMatching(/^ranking run 1 is set aside after attempt 1: .*broken/)]);
  expect(await setAside()).toMatchObject([{ label: "ranking run", count: 2 }]);
  await sql(
    "ALTER TABLE ranked_runs DROP CONSTRAINT broken; UPDATE upkeep_tasks SET alive_at = now() - interval '1 hour'",
  );
  expect(await round()).toEqual([1, 2, 3]);
  expect(errors.slice(1)).toEqual(["ranking run 2 was cut short, and now has attempt 4"]);
  expect(await setAside()).toEqual([]);
  await sql(
    "UPDATE runs SET state = 'deleted' WHERE id IN (4, 5); INSERT INTO upkeep_tasks VALUES ('purging run', 4, 5, 'broken')",
  );
  await store.purgeDeleted(
    database,
    new AbortController().signal,
    settingAside(database, () => {}),
  );
  expect(await sql("SELECT id FROM runs WHERE id IN (4, 5)")).toEqual([{ id: 4 }]);
});

it("starts, shares out and cancels a thousand runs in a few statements, and another owner's run gets its turn", async () => {
  const settings = { solver: "auto", options: {}, timeLimitMs: 1000, memoryLimitMb: 100, stateLimit: null };
  const start = (owner, seeds) =>
    store.createRuns(database, {
      ...{ collection, owner, origin: "solved", selection: "all", filters: [], checkEntries() {} },
      identity: { owner, idempotencyKey: null, requestDigest: "" },
      plans: seeds.map((seed) => ({
        ...{ queue: "some", label: null, tags: [], priority: "normal", maxProcesses: 1 },
        settings: { ...settings, seed, repeats: 1, race: 1, threads: 1, revision: null },
      })),
    });
  const seeds = [...Array(1000).keys()];
  const { runs } = await cheaply(() => start("ann", seeds), { statements: 30, values: 50_000 });
  expect(runs.map(({ seed }) => seed)).toEqual(seeds);
  const [other] = (await start("bob", [1])).runs;
  const worker = { id: randomUUID(), hostname: "here", pid: 1, machine: "any", processes: 3 };
  await recordHeartbeat(database, { ...worker, queues: ["some"], spareMb: 1000, solversFault: null });
  const spy = vi.spyOn(pg.Client.prototype, "query");
  await reshare(database);
  const replies = await Promise.all(spy.mock.results.map(({ value }) => value));
  spy.mockRestore();
  const runsRead = JSON.stringify(replies.map((reply) => reply?.rows)).match(/ownerUsedMs/g);
  expect(runsRead).toHaveLength(worker.processes + 1);
  const runsWith = async (state) =>
    (
      await database.pool.query("SELECT run_id::text FROM slices WHERE state = $1 ORDER BY slices.run_id", [state])
    ).rows.map(({ run_id }) => run_id);
  expect(await runsWith("queued")).toEqual([runs[0].id, runs[1].id, other.id]);
  await cheaply(() => store.cancelRuns(database, runs), { statements: 15, values: 5000 });
  expect(await runsWith("pending")).toEqual([other.id]);
  expect((await store.getRun(database, Number(runs[999].id))).state).toBe("cancelled");
  await forgetWorker(database, worker.id);
});

it("measures a thousand runs in a few statements, and gets the sizes that the upkeep does", async () => {
  await database.pool.query("UPDATE runs SET disk_bytes = 0 WHERE disk_bytes IS NULL");
  const id = await addCopies(database.pool, 1);
  for (const repeats of [1, 7]) await addRuns(database.pool, id, { runs: 500, repeats });
  const usage = () => store.listUsage(database, { by: "run", collectionId: id, limit: 1000 });
  const { items } = await cheaply(usage, { statements: 15, values: 10_000 });
  expect(new Set(items.map(({ bytes }) => bytes)).size).toBe(2);
  const some = [items[0].id, items[999].id];
  await database.pool.query("UPDATE runs SET disk_bytes = NULL, finished_at = '2020-01-01' WHERE id = ANY ($1)", [
    some,
  ]);
  await store.measureDiskUse(database, new AbortController().signal);
  expect((await cheaply(usage, { statements: 4, values: 100 })).items).toEqual(items);
});

it("gives a best known import from another collection the sizes of the collection that was asked about", async () => {
  const [large, small] = [await addCopies(database.pool, 9), await addCopies(database.pool, 2)];
  await database.pool.query("UPDATE collections SET duplicates = 0 WHERE id = $1", [large]);
  const [id] = await addRuns(database.pool, large, { runs: 1, repeats: 8 });
  await database.pool.query("UPDATE runs SET deleted_at = now() WHERE id <> $1", [id]);
  const best = await (await BestResults.open(database, small, {})).at(1);
  expect(best).toMatchObject({ runId: String(id), runTotal: 2, collectionSize: 1 });
});

it("lists a thousand runs that were cancelled before their first result for pruning in a few statements", async () => {
  await database.pool.query("UPDATE runs SET deleted_at = now()");
  await rankRuns(database, { hurry: true });
  const id = await addCopies(database.pool, 1);
  const ids = await addRuns(database.pool, id, { runs: 1001, repeats: 1, cancelled: true });
  await database.pool.query("DELETE FROM results WHERE run_id > $1", [ids[0]]);
  await database.pool.query("UPDATE runs SET solved = 0 WHERE id > $1", [ids[0]]);
  const request = { olderThanDays: 0, dryRun: true, purge: false };
  const { runs, spared } = await cheaply(() => store.pruneRuns(database, request), { statements: 40, values: 20_000 });
  expect(runs.map((run) => Number(run.id))).toEqual(ids.slice(1));
  expect(spared.bestKnown).toBe(1);
});
