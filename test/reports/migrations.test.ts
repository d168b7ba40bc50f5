// The migration runner, and whether the migrations make what the Prisma schema describes.
import { hash } from "node:crypto";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PassThrough, Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import { BUILT_IN } from "@solveyard/built-in-kinds";
import { Database, migrate, migrationNames, serverAddress } from "@solveyard/store";
import { openBackup, restoreBackup, writeBackup } from "@solveyard/store/backup";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { Api } from "../support/api.ts";
import { jsonLines, solveyard, startService } from "../support/command.ts";
import { Scratch } from "../support/scratch.ts";
import { hasServers, newDatabase, query } from "../support/servers.ts";
import { sharedPostgres } from "../support/stores.ts";
import { tablesOf } from "./databases.ts";
import { describeDatabase, describeSchema } from "./prisma-schema.ts";

const PRISMA = fileURLToPath(new URL("../../prisma", import.meta.url));
const MIGRATIONS = join(PRISMA, "migrations");

/** The schema file cannot say that an index is partial, and as whole ones these would mislead. */
const ONLY_IN_MIGRATIONS = [
  "results: index (run_id, status, position, repeat)",
  "results: index (run_id, position, repeat)",
];

describe.skipIf(!hasServers)("migrations on Postgres", () => {
  const scratch = new Scratch();
  let server: string;

  beforeAll(async () => {
    server = await sharedPostgres();
  });
  afterAll(() => scratch.close());

  function connect(url: string) {
    const database = new Database(serverAddress(url), BUILT_IN);
    scratch.onClose(() => database.close());
    return database;
  }

  async function migrated(folder = MIGRATIONS) {
    const url = await newDatabase(server);
    await migrate(connect(url), folder);
    return url;
  }

  /** The migrations of a later release. */
  function withLater(script: string) {
    const folder = scratch.folder({ "9999_later/migration.sql": script });
    cpSync(MIGRATIONS, folder, { recursive: true });
    return folder;
  }

  const ledger = (url: string) => query(url, "SELECT migration_name, checksum FROM _prisma_migrations ORDER BY 1");
  const wholeLedger = migrationNames(MIGRATIONS).map((name) => ({
    migration_name: name,
    checksum: hash("sha256", readFileSync(join(MIGRATIONS, name, "migration.sql"))),
  }));

  it("make the columns, defaults, keys and indexes of the Prisma schema", async () => {
    const files = readdirSync(PRISMA).filter((name) => name.endsWith(".prisma"));
    const described = describeSchema(files.map((name) => readFileSync(join(PRISMA, name), "utf8")).join("\n"));
    expect(described).toContain("runs: gave_up integer required = 0");
    expect(await describeDatabase(await migrated())).toEqual([...described, ...ONLY_IN_MIGRATIONS].sort());
  });

  async function backupOf(url: string) {
    const file = new PassThrough();
    const release = { version: "0.0.1", migrations: MIGRATIONS };
    return (await Promise.all([buffer(file), writeBackup(connect(url), release, file)]))[0];
  }

  it("make no table that a backup forgets", async () => {
    const url = await migrated();
    const { counts } = jsonLines(String(gunzipSync(await backupOf(url)))).at(-1);
    expect([...Object.keys(counts), "_prisma_migrations", "revision_lookups", "sign_ins", "workers"].sort()).toEqual(
      await tablesOf(url),
    );
  });

  it("refuse a database that got another text of a migration, but not one with other line endings", async () => {
    const folder = withLater("SELECT 1;\nSELECT 2;\n");
    const database = connect(await migrated(folder));
    writeFileSync(join(folder, "9999_later/migration.sql"), "SELECT 1;\r\nSELECT 2;\r\n");
    expect(await migrate(database, folder)).toEqual([]);
    writeFileSync(join(folder, "9999_later/migration.sql"), "SELECT 1;\nSELECT 3;\n");
    await expect(migrate(database, folder)).rejects.toThrow("migration 9999_later has changed");
  });

  it("run once when many connections race", async () => {
    const url = await newDatabase(server);
    const folder = withLater("SELECT pg_sleep(0.3); CREATE TABLE visits AS SELECT 1");
    await Promise.all(Array.from({ length: 6 }, () => migrate(connect(url), folder)));
    expect(await ledger(url)).toMatchObject([...wholeLedger, { migration_name: "9999_later" }]);
  });

  it("let two APIs and a worker start together on a new database", async () => {
    const env = { DATABASE_URL: await newDatabase(server) };
    const api = ["api", "--port", "0"];
    const [first, second] = await Promise.all(
      [api, api, ["worker", "--workers", "1"]].map((args) => startService(scratch, args, env)),
    );
    const collection = await new Api(first.url).upload("8\n", "queens.txt");
    expect((await new Api(second.url).run(collection)).counts.solved).toBe(1);
    expect(await ledger(env.DATABASE_URL)).toEqual(wholeLedger);
  });

  it("leave nothing behind when one fails", async () => {
    const url = await newDatabase(server);
    await expect(migrate(connect(url), withLater("SELECT 1 / 0"))).rejects.toThrow("division by zero");
    expect(await tablesOf(url)).toEqual([]);
  });

  it("refuse the database of a later release", async () => {
    const env = { DATABASE_URL: await migrated(withLater("SELECT 1")) };
    const ending = await solveyard(["api", "--port", "0"], { env });
    expect(ending).toMatchObject({ status: 2, stderr: expect.stringContaining("9999_later, from a newer release") });
  });

  it("refuse a database in which another program has a table of ours", async () => {
    const env = { DATABASE_URL: await newDatabase(server) };
    await query(env.DATABASE_URL, "CREATE TABLE runs (miles int)");
    const ending = await solveyard(["api", "--port", "0"], { env });
    expect(ending).toMatchObject({ status: 2, stderr: expect.stringMatching(/^solveyard: .*"runs".*\n$/) });
    expect(await tablesOf(env.DATABASE_URL)).toEqual(["runs"]);
  });

  it("bring an earlier release's backup up to date", async () => {
    const [earlier, later] = [await migrated(), await newDatabase(server)];
    await query(earlier, "INSERT INTO collections (name, kind, state) VALUES ('old', 'queens', 'ready')");
    const bytes = await backupOf(earlier);
    const folder = withLater("ALTER TABLE collections ADD loud text; UPDATE collections SET loud = upper(name)");
    await restoreBackup(connect(later), folder, await openBackup(Readable.from([bytes])));
    expect(await query(later, "SELECT name, loud FROM collections")).toEqual([{ name: "old", loud: "OLD" }]);
  });
});
