// Backing a store up and restoring it, between data folders and Postgres, and what happens to damaged files.
import { existsSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import type { Collection, Page, Run } from "@solveyard/contracts";
import pg from "pg";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { Api } from "../support/api.ts";
import { type Ending, Running, type Settings, solveyard, startService } from "../support/command.ts";
import { Scratch } from "../support/scratch.ts";
import { hasServers, newDatabase, query } from "../support/servers.ts";
import { sharedPostgres } from "../support/stores.ts";
import { until } from "../support/wait.ts";
import { tablesOf } from "./databases.ts";
import {
  BFS,
  CORNERED,
  CORRIDORS,
  corridor,
  declareSolvers,
  NO_PLAYER,
  STARVED,
  startWithSolvers,
} from "./fixtures.ts";

/** Characters that mean something in the text of a Postgres record or array. */
const AWKWARD = `"a,b" (c) {d} \\N '' NULL 華容道 🙂`;

const scratch = new Scratch();
const backup = join(scratch.folder(), "store.backup");
let source: Settings;
let contents: Record<string, string>;
let deleted: Run;
let saving: Ending;

/** All that a user can read of a store, by route. */
async function contentsOf(api: Api) {
  const routes = ["/collections", "/runs", "/compare?head=2", "/users", "/audit"];
  for (const { id } of (await api.get<Page<Collection>>("/collections")).items) {
    routes.push(...["puzzles", "history", "best/export", "files"].map((part) => `/collections/${id}/${part}`));
  }
  for (const { id } of (await api.get<Page<Run>>("/runs")).items) routes.push(`/runs/${id}/export`);
  routes.push("/collections/1/best/export?format=sok", "/collections/1/files/1");
  return Object.fromEntries(await Promise.all(routes.map(async (route) => [route, await api.text(route)])));
}

async function serving(env: Settings, use: (api: Api) => Promise<unknown>, flags: string[] = []) {
  const service = await startService(scratch, ["up", "--port", "0", "--workers", "1", ...flags], env);
  await use(new Api(service.url));
  await service.end("SIGTERM");
}

function expectRestored(env: Settings) {
  return serving(env, async (api) => {
    expect(await contentsOf(api)).toEqual(contents);
    const next = await api.run({ id: "1" }, BFS);
    expect(next).toMatchObject({ id: String(Number(deleted.id) + 1), counts: { solved: 4 } });
  });
}

const newFolder = () => ({ SOLVEYARD_DATA: join(scratch.folder(), "new", "data") });
const refusal = (words: string) => ({ status: 2, stdout: "", stderr: expect.stringContaining(words) });

beforeAll(async () => {
  const { api, service, env } = await startWithSolvers(scratch, "embedded");
  source = env;
  const levels = await api.upload(CORRIDORS + CORNERED + NO_PLAYER + corridor(1, AWKWARD), AWKWARD);
  const base = await api.run(levels, { ...BFS, label: AWKWARD, tags: [AWKWARD, "NULL"], seed: 2 ** 32 - 1 });
  const starved = await api.run(levels, { ...STARVED, label: "", repeats: 2, timeLimitMs: 10_000 / 3 });
  await api.send("PATCH", `/collections/${levels.id}`, { baselineRunId: base.id });
  await api.waitFor(await api.send("POST", `/runs/${starved.id}/retry`, { solver: "direct" }));
  const stuck = await api.start(levels, { solver: "hangs-after-the-first", timeLimitMs: 600_000 });
  await api.waitFor(stuck, ({ done }) => done > 0);
  await api.send("POST", `/runs/${stuck.id}/cancel`);
  // More rows than one batch holds, and one row that is a batch of its own.
  await api.run(await api.upload(`${"8\n".repeat(2100)}50000\n`, "queens.txt"));
  await api.send("POST", "/users", { name: AWKWARD, role: "member" });
  deleted = await api.run(levels, BFS);
  await api.send("DELETE", `/runs/${deleted.id}`);
  contents = await contentsOf(api);
  // The server is running, so every restore below also tests a backup of a live data folder.
  saving = await solveyard(["backup", backup], { env });
  expect(await contentsOf(api)).toEqual(contents);
  await service.end("SIGTERM");
});
afterAll(() => scratch.close());

function edited(edit: (lines: string[]) => string[]) {
  const lines = gunzipSync(readFileSync(backup)).toString().trimEnd().split("\n");
  return gzipSync(`${edit(lines).join("\n")}\n`);
}

const replaced = (from: string | RegExp, to: string) => edited((lines) => lines.map((line) => line.replace(from, to)));

function flipped(at: (length: number) => number) {
  const bytes = readFileSync(backup);
  bytes[at(bytes.length)] ^= 1;
  return bytes;
}

const cutShort = () => readFileSync(backup).subarray(0, -100);

describe("backup", () => {
  it("writes one private file, and says what is in it", () => {
    expect(saving).toMatchObject({ status: 0, stderr: expect.stringContaining("Saved 2 collections, 6 runs and 2,1") });
    expect(readdirSync(dirname(backup))).toEqual(["store.backup"]);
    expect(statSync(backup).mode & 0o077).toBe(0);
  });

  it("leaves no copy of a live database behind", () => {
    expect(readdirSync(join(source.SOLVEYARD_DATA, "copy-for-backup"))).toEqual([]);
  });

  it("refuses a data folder that has no store", async () => {
    const [env, folder] = [newFolder(), scratch.folder()];
    expect(await solveyard(["backup", join(folder, "b")], { env })).toEqual(refusal("holds no store"));
    expect([existsSync(env.SOLVEYARD_DATA), readdirSync(folder)]).toEqual([false, []]);
  });

  it("replaces a file only when told to", async () => {
    const file = scratch.file("earlier", "precious");
    expect(await solveyard(["backup", file], { env: source })).toEqual(refusal("--force"));
    expect(await solveyard(["backup", join(file, "below")], { env: source })).toEqual(refusal("cannot write"));
    expect(readFileSync(file, "utf8")).toBe("precious");
    expect((await solveyard(["backup", file, "--force"], { env: source })).status).toBe(0);
    expect(gunzipSync(readFileSync(file)).toString()).toContain("corridor 30");
  });
});

describe("restore into a data folder", () => {
  it("gives back everything, and goes on with new ids", async () => {
    const env = newFolder();
    expect(await solveyard(["restore", backup], { env })).toMatchObject({ status: 0 });
    expect(await solveyard(["restore", backup], { env })).toEqual(refusal("the store has collections"));
    await expectRestored(env);
  });

  it("leaves no trace of a damaged backup", async () => {
    const parent = scratch.folder();
    for (const folder of [parent, join(parent, "new", "data")]) {
      expect(await solveyard(["restore", "-", "--data", folder], { input: cutShort() })).toEqual(refusal("cut short"));
      expect(readdirSync(parent)).toEqual([]);
    }
  });

  it.each([
    ["a level file", () => CORRIDORS, "not a Solveyard backup"],
    ["a gzipped level file", () => gzipSync(CORRIDORS), "not a Solveyard backup"],
    ["an empty file", () => "", "cut short"],
    ["a later format", () => replaced('"version":1', '"version":2'), "newer Solveyard"],
    ["a later schema", () => replaced(/("migrations":\[.*?)\]/, '$1,"9999_later"]'), "newer Solveyard"],
  ])("refuses %s", async (_, bytes, words) => {
    const env = newFolder();
    expect(await solveyard(["restore", scratch.file("b", bytes())], { env })).toEqual(refusal(words));
    expect(existsSync(env.SOLVEYARD_DATA)).toBe(false);
  });
});

describe.skipIf(!hasServers)("with Postgres", () => {
  let server: string;
  const newStore = async () => ({ DATABASE_URL: await newDatabase(server) });

  beforeAll(async () => {
    server = await sharedPostgres();
  });

  it("moves embedded data to Postgres, and back", async () => {
    const [env, again] = [await newStore(), newFolder()];
    const file = join(scratch.folder(), "postgres.backup");
    await query(env.DATABASE_URL, "CREATE TABLE neighbour AS SELECT 'not ours' AS word");
    expect(await solveyard(["restore", "-"], { env, input: readFileSync(backup) })).toMatchObject({ status: 0 });
    expect((await solveyard(["backup", file], { env })).status).toBe(0);
    await expectRestored(env);
    expect(await query(env.DATABASE_URL, "SELECT word FROM neighbour")).toEqual([{ word: "not ours" }]);
    expect((await solveyard(["restore", file], { env: again })).status).toBe(0);
    await expectRestored(again);
  });

  it.each([
    ["is cut short", cutShort, "cut short"],
    ["lacks its last line", () => edited((lines) => lines.slice(0, -1)), "cut short"],
    ["has a flipped bit", () => flipped((length) => length >> 1), "damaged"],
    ["fails its checksum", () => flipped((length) => length - 6), "damaged"],
    ["lacks a batch", () => edited((lines) => lines.filter((line) => !line.includes('"table":"results"'))), "results"],
    ["has a batch twice", () => edited((lines) => lines.toSpliced(1, 0, lines[1])), "a row of collections"],
    ["has a row that does not fit", () => replaced('"rows":["(1,1,', '"rows":["(one,1,'), "does not fit"],
    ["names another table", () => replaced('"table":"results"', '"table":"_prisma_migrations"'), "unknown table"],
  ])("makes nothing of a backup that %s", async (_, bytes, words) => {
    const env = await newStore();
    expect(await solveyard(["restore", scratch.file("b", bytes())], { env })).toEqual(refusal(words));
    expect(await tablesOf(env.DATABASE_URL)).toEqual([]);
  });

  it("saves a live store at one moment, and its unfinished run finishes after the restore", async () => {
    const signFile = scratch.file("slow", "");
    const solvers = { SOLVEYARD_SOLVERS: declareSolvers(scratch, signFile) };
    const [live, restored] = [await newStore(), await newStore()];
    const file = join(scratch.folder(), "live.backup");
    // The last level holds the run open until the sign is gone.
    const lengths = Array.from({ length: 40 }, (_, index) => 40 - index);
    await serving(
      { ...live, ...solvers },
      async (api) => {
        const collection = await api.upload(lengths.map((length) => corridor(length)).join(""));
        const run = await api.start(collection, { solver: "slow-on-demand", timeLimitMs: 600_000 });
        await api.waitFor(run, ({ done }) => done > 0);
        expect((await solveyard(["backup", file], { env: live })).status).toBe(0);
      },
      ["--no-demo"],
    );
    rmSync(signFile);
    expect((await solveyard(["restore", file], { env: restored })).status).toBe(0);
    const counted = "SELECT state, solved, (SELECT count(*)::int FROM results) FROM runs";
    const [saved] = await query(restored.DATABASE_URL, counted);
    expect(saved).toMatchObject({ state: "running", count: saved.solved });
    await serving({ ...restored, ...solvers }, async (api) => {
      expect(await api.waitFor({ id: "1" })).toMatchObject({ state: "finished", counts: { solved: 40 } });
      expect((await api.results({ id: "1" })).map((result) => result.pushes)).toEqual(lengths);
    });
  });

  it("fails plainly when its reader leaves, or its user lacks rights", async () => {
    const env = await newStore();
    await solveyard(["restore", backup], { env });
    const unread = new Running(["backup", "-"], { env });
    unread.child.stdout?.destroy();
    expect(await unread.ended).toEqual(refusal("the backup is not whole"));
    await query(server, "CREATE ROLE guest LOGIN PASSWORD 'guest'");
    const guest = { DATABASE_URL: env.DATABASE_URL.replace("postgres@", "guest:guest@") };
    expect(await solveyard(["backup", "-"], { env: guest })).toEqual(
      refusal("solveyard: the database failed: permission"),
    );
  });

  it("keeps the earlier backup when the connection is lost", async () => {
    const env = await newStore();
    await solveyard(["restore", backup], { env });
    const file = scratch.file("earlier", "precious");
    const holder = new pg.Client(env.DATABASE_URL);
    await holder.connect();
    scratch.onClose(() => holder.end());
    await holder.query("BEGIN; LOCK results");
    const ending = solveyard(["backup", file, "--force"], { env });
    const endWaiter = `SELECT pg_terminate_backend(pid) FROM pg_stat_activity
      WHERE datname = current_database() AND wait_event_type = 'Lock'`;
    await until("the backup reaches the results", async () => (await query(env.DATABASE_URL, endWaiter)).length);
    expect(await ending).toEqual(refusal("solveyard: the database failed: terminating connection"));
    expect([readdirSync(dirname(file)), readFileSync(file, "utf8")]).toEqual([["earlier"], "precious"]);
  });

  it("refuses another program's tables, a database with no store, and two stores at once", async () => {
    const env = await newStore();
    await query(env.DATABASE_URL, "CREATE TABLE results (score int)");
    expect(await solveyard(["restore", backup], { env })).toEqual(refusal('"results"'));
    expect(await solveyard(["backup", "-"], { env })).toEqual(refusal("no Solveyard store"));
    expect(await solveyard(["restore", backup, "--data", scratch.folder()], { env })).toEqual(refusal("two stores"));
    expect(await tablesOf(env.DATABASE_URL)).toEqual(["results"]);
  });
});
