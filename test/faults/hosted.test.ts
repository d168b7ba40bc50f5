// Postgres as it is hosted: addresses with options, a schema or TLS, a role with few rights, and PgBouncer in front.
import { execFileSync, spawn } from "node:child_process";
import { chmodSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { BUILT_IN } from "@solveyard/built-in-kinds";
import { hasEnded } from "@solveyard/contracts";
import { Database, serverAddress } from "@solveyard/store";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { tablesOf } from "../reports/databases.ts";
import { Api } from "../support/api.ts";
import { solveyard, startService } from "../support/command.ts";
import { findProgram } from "../support/installed-servers.ts";
import { easyLevels } from "../support/levels.ts";
import { Scratch } from "../support/scratch.ts";
import { hasServers, newDatabase, query, startRedis } from "../support/servers.ts";
import { sharedPostgres } from "../support/stores.ts";
import { freePort, until } from "../support/wait.ts";

const FAULT = /"level":"(warn|error)"/;
const scratch = new Scratch();
afterAll(() => scratch.close());

/** Takes a collection through a run, a backup and a purge. */
async function expectWorking(env) {
  const service = await startService(scratch, ["up", "--no-demo", "--port", "0", "--workers", "1"], env);
  const api = new Api(service.url);
  const collection = await api.upload(easyLevels(20));
  const run = await api.start(collection);
  await until(
    "the run ends, or the log has a fault",
    async () => FAULT.test(service.stderr) || hasEnded(await api.get(`/runs/${run.id}`)),
  );
  expect(service.stderr).not.toMatch(FAULT);
  expect(await api.results(run)).toMatchObject(Array(20).fill({ status: "solved" }));
  expect((await solveyard(["backup", join(scratch.folder(), "b")], { env })).stderr).toContain("20 results");
  await api.send("DELETE", `/collections/${collection.id}?purge=true`);
  expect((await service.end("SIGTERM")).stderr).not.toMatch(FAULT);
}

describe.skipIf(!hasServers)("a hosted Postgres", () => {
  let server: string;
  beforeAll(async () => {
    server = await sharedPostgres();
  });

  test("the URL's options are added to our settings, and win where both name one", async () => {
    const database = new Database(
      serverAddress(`${server}?options=-c%20work_mem%3D7MB%20-c%20statement_timeout%3D9s`),
      BUILT_IN,
    );
    const asked = "SELECT current_setting(name) AS value FROM unnest('{work_mem,statement_timeout,jit}'::text[]) name";
    const { rows } = await database.pool.query(asked).finally(() => database.close());
    expect(rows.map(({ value }) => value)).toEqual(["7MB", "9s", "off"]);
  });

  test("the store goes in the URL's schema, beside another program's tables", async () => {
    const url = await newDatabase(server);
    await query(url, "CREATE TABLE runs (miles int)");
    await expectWorking({ DATABASE_URL: `${url}?schema=Our%20Puzzles&options=-c%20work_mem%3D7MB&sslmode=prefer` });
    expect(await tablesOf(url)).toEqual(["runs"]);
  });

  test("a role that may make no table is told what to do, and then serves", async () => {
    const url = await newDatabase(server);
    await query(url, "CREATE ROLE tenant LOGIN PASSWORD 'tenant'; REVOKE CREATE ON SCHEMA public FROM PUBLIC");
    const env = { DATABASE_URL: url.replace("postgres@", "tenant:tenant@") };
    const stderr = expect.stringContaining("run `solveyard migrate`");
    expect(await solveyard(["api", "--port", "0"], { env })).toMatchObject({ status: 2, stderr });
    expect((await solveyard(["migrate"], { env: { DATABASE_URL: url } })).stderr).toContain("0001_initial");
    await query(
      url,
      `GRANT USAGE ON SCHEMA public, bullmq TO tenant;
       GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA public, bullmq TO tenant;
       GRANT USAGE, SELECT ON ALL SEQUENCES IN SCHEMA public, bullmq TO tenant`,
    );
    await expectWorking(env);
  });

  test.each([
    ["sslmode=require", (url) => `${url}?sslmode=require`, "does not support SSL"],
    ["a password with a slash", (url) => url.replace("postgres@", "postgres:se/cret@"), "PGPASSWORD"],
  ])("%s is refused at once, with the cause", async (_, change, words) => {
    const { status, stderr } = await solveyard(["migrate"], { env: { DATABASE_URL: change(server) } });
    expect([status, stderr]).toEqual([2, expect.stringContaining(words)]);
    expect(stderr).not.toMatch(/cret|waiting/);
  });

  describe.skipIf(!findProgram("pgbouncer") || !findProgram("openssl"))("behind PgBouncer", () => {
    const PGPASSWORD = "a/b#c?d%e@f";

    /** It demands the password, and TLS with a certificate that nobody vouches for. */
    async function startPgBouncer(mode) {
      const [port, target] = [await freePort(), new URL(await newDatabase(server))];
      const folder = scratch.folder({ users: `"postgres" "${PGPASSWORD}"` });
      const certify = "req -x509 -newkey rsa:2048 -nodes -subj /CN=elsewhere -keyout key -out certificate";
      execFileSync("openssl", certify.split(" "), { cwd: folder, stdio: "ignore" });
      for (const path of [folder, join(folder, "key")]) chmodSync(path, 0o755);
      const settings = `[databases]\nstore = host=${target.hostname} port=${target.port} dbname=${target.pathname.slice(1)}
[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = ${port}\nunix_socket_dir =\npool_mode = ${mode}
auth_type = scram-sha-256\nauth_file = users
client_tls_sslmode = require\nclient_tls_key_file = key\nclient_tls_cert_file = certificate\n`;
      writeFileSync(join(folder, "pgbouncer.ini"), settings);
      const user = process.getuid?.() === 0 ? ["-u", "nobody"] : [];
      const child = spawn(findProgram("pgbouncer"), [...user, "pgbouncer.ini"], { cwd: folder, stdio: "ignore" });
      scratch.onClose(() => child.kill("SIGKILL"));
      const url = `postgresql://postgres@127.0.0.1:${port}/store`;
      await until("PgBouncer answers", () =>
        query(`${url}?sslmode=no-verify&password=${encodeURIComponent(PGPASSWORD)}`, "SELECT"),
      );
      return { url, certificate: join(folder, "certificate") };
    }

    test("session pooling holds the queue too, and each sslmode checks what psql's does", async () => {
      const { url, certificate } = await startPgBouncer("session");
      await expectWorking({ DATABASE_URL: `${url}?sslmode=require`, PGPASSWORD });
      const migrating = (mode) =>
        solveyard(["migrate"], { env: { DATABASE_URL: `${url}?sslmode=${mode}`, PGPASSWORD } });
      expect((await migrating(`verify-ca&sslrootcert=${certificate}`)).status).toBe(0);
      expect((await migrating("verify-full")).stderr).toMatch(/^solveyard: .*self.signed certificate/);
    });

    test("transaction pooling works with Redis", async () => {
      const DATABASE_URL = `${(await startPgBouncer("transaction")).url}?sslmode=require`;
      await expectWorking({ DATABASE_URL, REDIS_URL: (await startRedis(scratch)).url, PGPASSWORD });
    });
  });
});
