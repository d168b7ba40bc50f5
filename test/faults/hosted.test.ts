// Postgres as it is hosted: addresses with options, a schema or TLS, a role with few rights, and PgBouncer in front.
import { execFileSync, spawn } from "node:child_process";
import { chmodSync, chownSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { BUILT_IN } from "@solveyard/built-in-kinds";
import { hasEnded } from "@solveyard/contracts";
import { Database, serverAddress } from "@solveyard/store";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { tablesOf } from "../reports/databases.ts";
import { Api } from "../support/api.ts";
import { solveyard, startService } from "../support/command.ts";
import { findProgram, installedPostgres } from "../support/installed-servers.ts";
import { easyLevels } from "../support/levels.ts";
import { Scratch } from "../support/scratch.ts";
import { hasServers, newDatabase, query, startRedis } from "../support/servers.ts";
import { sharedPostgres } from "../support/stores.ts";
import { freePort, until } from "../support/wait.ts";

const FAULT = /"level":"(warn|error)"/;
const HOUR_MS = 3_600_000;

const ODD_DEFAULTS = {
  TimeZone: "'Asia/Tokyo'",
  DateStyle: "'SQL, DMY'",
  IntervalStyle: "iso_8601",
  default_transaction_isolation: "'repeatable read'",
  bytea_output: "escape",
  extra_float_digits: "-10",
  standard_conforming_strings: "off",
  array_nulls: "off",
  quote_all_identifiers: "on",
  lock_timeout: "1",
  client_encoding: "LATIN1",
};

async function oddDatabase(server) {
  const url = await newDatabase(server);
  for (const [name, value] of Object.entries(ODD_DEFAULTS)) {
    await query(server, `ALTER DATABASE ${new URL(url).pathname.slice(1)} SET ${name} = ${value}`);
  }
  return url;
}

function certifyIn(folder) {
  const certify = "req -x509 -newkey rsa:2048 -nodes -subj /CN=elsewhere -keyout key -out certificate";
  execFileSync("openssl", certify.split(" "), { cwd: folder, stdio: "ignore" });
}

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
  const { createdAt, finishedAt } = await api.get(`/runs/${run.id}`);
  for (const time of [collection.createdAt, createdAt, finishedAt]) {
    expect(Math.abs(Date.parse(time) - Date.now()), `${time} is in this hour`).toBeLessThan(HOUR_MS);
  }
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

  test("the store goes in the URL's schema, beside another program's tables and defaults", async () => {
    const url = await oddDatabase(server);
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
    ["several hosts", (url) => url.replace("@", "@127.0.0.1:1,"), "several hosts"],
    ["a mistyped sslmode", (url) => `${url}?sslmode=requir`, 'sslmode is "requir"'],
    ["a timeout in words", (url) => `${url}?connect_timeout=soon`, 'connect_timeout is "soon"'],
    ["channel binding without TLS", (url) => `${url}?sslmode=disable&channel_binding=require`, "channel binding"],
    ["a password with a slash", (url) => url.replace("postgres@", "postgres:se/cret@"), "PGPASSWORD"],
  ])("%s is refused at once, with the cause", async (_, change, words) => {
    const { status, stderr } = await solveyard(["migrate"], { env: { DATABASE_URL: change(server) } });
    expect([status, stderr]).toEqual([2, expect.stringContaining(words)]);
    expect(stderr).not.toMatch(/cret|waiting/);
  });

  test("an encoding that lacks characters is refused by name", async () => {
    await query(server, "CREATE DATABASE western TEMPLATE template0 ENCODING 'LATIN1' LOCALE 'C'");
    const ending = await solveyard(["migrate"], { env: { DATABASE_URL: new URL("/western", server).href } });
    expect(ending).toMatchObject({ status: 2, stderr: expect.stringMatching(/^solveyard: .*encoding is LATIN1/) });
  });

  test.skipIf(!findProgram("initdb") || !findProgram("openssl"))("a login is bound to its channel", async () => {
    const port = await freePort();
    const url = `postgresql://postgres:secret@127.0.0.1:${port}/postgres`;
    const power = installedPostgres(port, scratch);
    await power.on();
    const [{ data_directory: data }] = await until("Postgres answers", () => query(url, "SHOW data_directory"));
    await query(url, "ALTER ROLE postgres PASSWORD 'secret'");
    certifyIn(data);
    chownSync(join(data, "key"), statSync(data).uid, statSync(data).gid);
    writeFileSync(join(data, "postgresql.auto.conf"), "ssl = on\nssl_key_file = key\nssl_cert_file = certificate");
    writeFileSync(join(data, "pg_hba.conf"), "hostssl all all 127.0.0.1/32 scram-sha-256");
    await power.off().then(power.on);
    const database = new Database(serverAddress(`${url}?channel_binding=require`), BUILT_IN);
    await until("the login succeeds", () => database.ping().then(() => true));
    expect((await database.pool.query("SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()")).rows).toEqual([
      { ssl: true },
    ]);
    await database.close();
  });

  describe.skipIf(!findProgram("pgbouncer") || !findProgram("openssl"))("behind PgBouncer", () => {
    const PGPASSWORD = "a/b#c?d%e@f";

    /** It demands the password, and TLS with a certificate that nobody vouches for. */
    async function startPgBouncer(mode) {
      const [port, target] = [await freePort(), new URL(await oddDatabase(server))];
      const folder = scratch.folder({ users: `"postgres" "${PGPASSWORD}"` });
      certifyIn(folder);
      for (const path of [folder, join(folder, "key")]) chmodSync(path, 0o755);
      const settings = `[databases]\nstore = host=${target.hostname} port=${target.port} dbname=${target.pathname.slice(1)}
[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = ${port}\nunix_socket_dir =\npool_mode = ${mode}
default_pool_size = ${mode === "session" ? 20 : 2}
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
      await expectWorking({ DATABASE_URL: url, PGSSLMODE: "require", PGPASSWORD });
      const migrating = (mode) =>
        solveyard(["migrate"], { env: { DATABASE_URL: `${url}?sslmode=${mode}`, PGPASSWORD } });
      expect((await migrating(`verify-ca&sslrootcert=${certificate}`)).status).toBe(0);
      expect((await migrating("require&channel_binding=require")).stderr).toContain("does not offer channel binding");
      expect((await migrating("verify-full")).stderr).toMatch(/^solveyard: .*self.signed certificate/);
    });

    test.each(["Redis", "Postgres"])("transaction pooling with the queue in %s leaves no state", async (queue) => {
      const { url } = await startPgBouncer("transaction");
      const neighbour = `${url}?sslmode=no-verify&password=${encodeURIComponent(PGPASSWORD)}`;
      const state = `SELECT (SELECT json_object_agg(name, setting) FROM pg_settings WHERE name NOT LIKE 'plpgsql.%') AS settings,
        (SELECT count(*) FROM pg_listening_channels()) AS channels, pg_sleep(0.2)::text`;
      // Two statements at once reach both of the pooler's connections to the server.
      const states = () => Promise.all([query(neighbour, state), query(neighbour, state)]);
      const before = await states();
      const REDIS_URL = queue === "Redis" ? (await startRedis(scratch)).url : "";
      await expectWorking({ DATABASE_URL: `${url}?sslmode=require&schema=ours`, REDIS_URL, PGPASSWORD });
      expect(await states()).toEqual(before);
    });
  });
});
