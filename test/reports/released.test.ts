// What release 0.1.0 stored opens whole. That release made both files in release-0.1.0/: a backup with every kind, a
// retry, a cancelled run, a deleted run, a baseline and invalid puzzles; and what its API answered, by route.
import { cpSync, createReadStream, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import { BUILT_IN } from "@solveyard/built-in-kinds";
import { applyMissing, changeSchema, Database, serverAddress, startEmbedded } from "@solveyard/store";
import { openBackup } from "@solveyard/store/backup";
import { afterAll, expect, test } from "vitest";
import { Api } from "../support/api.ts";
import { jsonLines, solveyard, startService } from "../support/command.ts";
import { Scratch } from "../support/scratch.ts";
import { hasServers, newDatabase } from "../support/servers.ts";
import { sharedPostgres } from "../support/stores.ts";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const BACKUP = here("release-0.1.0/store.backup");
const scratch = new Scratch();
afterAll(() => scratch.close());

const read = (route, text) => (/files\/\d/.test(route) ? text : jsonLines(text));
const answers = Object.entries(JSON.parse(String(gunzipSync(readFileSync(here("release-0.1.0/answers.json.gz"))))));
const expected = Object.fromEntries(answers.map(([route, text]) => [route, read(route, text)]));

// That release called an invalid puzzle `cancelled` if a cancelled run had not reached it, which was wrong.
Object.assign(expected["/runs/8/export"][4], { status: "invalid", message: expect.stringContaining("no player") });
Object.assign(expected["/runs"][0].items[0].counts, { invalid: 2, cancelled: 2 });
// Its solvers that build on `auto` could call a solvable level unsolvable, so each such verdict now comes with a warning.
for (const result of Object.values(expected).flat()) {
  if (result.status !== "unsolvable" || result.kind !== "sokoban" || result.solver === "bfs") continue;
  Object.assign(result, { evidence: "claimed", warnings: [expect.stringContaining("can be false")] });
}
// Its runs list the options that their solvers have gained since.
for (const run of expected["/runs"][0].items) {
  if (run.solver === "cdcl") run.options.proof = false;
  if (run.solver === "optimal-pushes") run.options.secondary = false;
}
// A comparison is worked out afresh, and is not stored. This one shows that the baseline is still pinned.
expected["/compare?head=2"] = [{ common: 4, gained: 0, lost: 1 }];

/** Makes the store as that release left it: its one migration, and the backup's rows. */
async function fillAsReleased(address) {
  const [database, migrations] = [new Database(address, BUILT_IN), scratch.folder()];
  cpSync(here("../../prisma/migrations/0001_initial"), join(migrations, "0001_initial"), { recursive: true });
  await changeSchema(database, (bulk) => applyMissing(bulk, migrations));
  for await (const { table, rows, sequences = {} } of (await openBackup(createReadStream(BACKUP))).body) {
    if (table)
      await database.pool.query(`INSERT INTO public.${table} SELECT * FROM unnest($1::text[]::${table}[])`, [rows]);
    for (const sequence of Object.entries(sequences)) await database.pool.query("SELECT setval($1, $2)", sequence);
  }
  await database.close();
}

async function expectWhole(env) {
  const service = await startService(scratch, ["up", "--port", "0", "--workers", "1"], env);
  const api = new Api(service.url);
  for (const [route, answer] of Object.entries(expected)) {
    expect({ [route]: read(route, await api.text(route)) }).toMatchObject({ [route]: answer });
  }
  // The stored retry of run 2 has solved all that was left of it.
  expect((await api.fetch("/runs/2/retry", { method: "POST", body: "{}" })).status).toBe(409);
  const next = await api.run({ id: "1" }, { solver: "bfs", stateLimit: 1000 });
  expect([Number(next.id) > 9, next.counts.unsolvable]).toEqual([true, 1]);
  await service.end("SIGTERM");
}

test("its backup restores whole", async () => {
  const env = { SOLVEYARD_DATA: scratch.folder() };
  const stderr = expect.stringContaining("6 collections, 8 runs and 31 results");
  expect(await solveyard(["restore", BACKUP], { env })).toMatchObject({ status: 0, stderr });
  await expectWhole(env);
});

test("its data folder migrates whole", async () => {
  const folder = scratch.folder();
  const embedded = await startEmbedded(folder, here("../../dist/embedded-thread.js"));
  await fillAsReleased(embedded.address).finally(embedded.stop);
  await expectWhole({ SOLVEYARD_DATA: folder });
});

test.skipIf(!hasServers)("its database is backed up as it is, and migrates whole", async () => {
  const url = await newDatabase(await sharedPostgres());
  await fillAsReleased(serverAddress(url));
  const [env, file] = [{ DATABASE_URL: url }, join(scratch.folder(), "before.backup")];
  expect((await solveyard(["backup", file], { env })).status).toBe(0);
  const countsOf = (path) => jsonLines(String(gunzipSync(readFileSync(path)))).at(-1).counts;
  expect(countsOf(file)).toEqual(countsOf(BACKUP));
  await expectWhole(env);
});
