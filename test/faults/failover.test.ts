// Servers that fail over without closing their old connections, and what workers ask of Postgres's connections.
import { BUILT_IN } from "@solveyard/built-in-kinds";
import { JobQueues, postgresBackend } from "@solveyard/queue";
import { Database, serverAddress } from "@solveyard/store";
import { afterAll, beforeAll, describe, test, vi } from "vitest";
import { Api } from "../support/api.ts";
import { startService } from "../support/command.ts";
import { easyLevels } from "../support/levels.ts";
import { startRelay } from "../support/relay.ts";
import { Scratch } from "../support/scratch.ts";
import { askRedis, hasServers, query, startRedis } from "../support/servers.ts";
import { migratedDatabase } from "../support/stores.ts";
import { until } from "../support/wait.ts";

const scratch = new Scratch();
const SOLVEYARD_SILENCE_MS = "500";
beforeAll(() => void vi.stubEnv("SOLVEYARD_SILENCE_MS", SOLVEYARD_SILENCE_MS));
afterAll(() => scratch.close().finally(vi.unstubAllEnvs));

const startApi = async (env) => new Api((await startService(scratch, ["api", "--port", "0"], env)).url);
const startWorker = (env) => startService(scratch, ["worker", "--workers", "1"], env);
const solvedBy = async (api, count) => (await api.run(await api.upload(easyLevels(count)))).counts.solved;
const sessions = (url, condition) =>
  query(url, `SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND ${condition}`);

// These tests mostly wait, so they do that together.
describe.concurrent.skipIf(!hasServers)("hosted servers", () => {
  test("a worker whose connections went silent works again, on no more than two", async ({ expect }) => {
    const url = await migratedDatabase(scratch);
    const relay = await startRelay(scratch, url);
    const api = await startApi({ DATABASE_URL: url });
    await startWorker({ DATABASE_URL: relay.url, PGAPPNAME: "worker", SOLVEYARD_SILENCE_MS });
    expect(await solvedBy(api, 200)).toBe(200);
    const held = () => sessions(url, "application_name LIKE 'worker %'");
    expect(await held()).toHaveLength(2);
    relay.silence();
    expect(await solvedBy(api, 3)).toBe(3);
    await until("it listens again", async () => (await held()).length === 2);
  });

  test("a slow statement is not taken for silence", async ({ expect }) => {
    const database = new Database(serverAddress(await migratedDatabase(scratch)), BUILT_IN);
    scratch.onClose(() => database.close());
    expect((await database.pool.query("SELECT 1 AS one FROM pg_sleep(3)")).rows).toEqual([{ one: 1 }]);
  });

  test("any number of queues listen on one connection, and on a new one when that is lost", async ({ expect }) => {
    const url = await migratedDatabase(scratch);
    const database = new Database(serverAddress(`${url}?application_name=queues`), BUILT_IN, 1);
    const queues = new JobQueues(await postgresBackend(database), () => {});
    const handled = [];
    const names = ["a", "b", "c", "d"];
    const consumers = names.map((name) => queues.consume(name, async () => void handled.push(name)));
    const observer = await database.pool.query("SELECT pg_backend_pid() AS pid");
    const listeners = () => sessions(url, `application_name LIKE 'queues %' AND pid <> ${observer.rows[0].pid}`);
    const { pid } = await until("one listens", async () => (await listeners())[0]);
    await query(url, "SELECT pg_terminate_backend($1)", [pid]);
    await until("another listens", async () => (await listeners()).some((session) => session.pid !== pid));
    await queues.enqueue(names.map((queue) => ({ queue, sliceId: 1, epoch: 0 })));
    await until("all are handled", () => handled.length === names.length);
    expect(await listeners()).toHaveLength(1);
    await Promise.all(consumers.map((consumer) => consumer.close()));
    await queues.close().then(() => database.close());
  });

  test("a demoted Redis counts as down, and its successor is found, also after silence", async ({ expect }) => {
    const [old, successor] = [await startRedis(scratch), await startRedis(scratch)];
    const relay = await startRelay(scratch, old.url);
    const env = { DATABASE_URL: await migratedDatabase(scratch), REDIS_URL: relay.url, SOLVEYARD_SILENCE_MS };
    const api = new Api((await startService(scratch, ["up", "--no-demo", "--port", "0", "--workers", "1"], env)).url);
    const redisIs = (state) =>
      until(`Redis is ${state}`, async () => (await (await fetch(`${api.url}/readyz`)).json()).checks.redis === state);
    expect(await solvedBy(api, 2)).toBe(2);
    await askRedis(old.url, "REPLICAOF", "127.0.0.1", new URL(successor.url).port);
    await redisIs("down");
    relay.leadTo(successor.url);
    await redisIs("up");
    expect(await solvedBy(api, 3)).toBe(3);
    relay.silence();
    expect(await solvedBy(api, 4)).toBe(4);
  });

  test.for([
    ["is ended by Postgres", (url, _relay, pid) => query(url, "SELECT pg_terminate_backend($1)", [pid])],
    ["is reset", (_url, relay) => relay.reset()],
  ])("a request whose connection %s is asked to try again", async ([, cut], { expect }) => {
    const url = await migratedDatabase(scratch);
    const relay = await startRelay(scratch, url);
    const api = await startApi({ DATABASE_URL: relay.url });
    const collection = await api.upload(easyLevels(1));
    const database = new Database(serverAddress(url), BUILT_IN);
    scratch.onClose(() => database.close());
    const holder = await database.pool.connect();
    await holder.query("BEGIN; LOCK runs IN EXCLUSIVE MODE");
    const outcome = api.start(collection).catch((error) => error.message);
    const waiting = "wait_event_type = 'Lock' AND query LIKE 'INSERT INTO%runs%'";
    const { pid } = await until("the request waits", async () => (await sessions(url, waiting))[0]);
    await cut(url, relay, pid);
    holder.release(true);
    expect(await outcome).toMatch(/answered 503/);
  });

  test("a request that gets no connection is asked to try again", async ({ expect }) => {
    const url = await migratedDatabase(scratch);
    const api = await startApi({ DATABASE_URL: `${url}?connect_timeout=3` });
    const database = new Database(
      serverAddress(`${url}?options=-c%20idle_in_transaction_session_timeout%3D0`),
      BUILT_IN,
    );
    scratch.onClose(() => database.close());
    const holder = await database.pool.connect();
    await holder.query("BEGIN; LOCK collections");
    const requests = Array.from({ length: 14 }, (_, at) =>
      api.fetch(at % 2 ? "/collections" : `/collections/${at + 1}`),
    );
    const first = await Promise.race(requests).finally(() => holder.release(true));
    expect([first.status, first.headers.get("Retry-After")]).toEqual([503, "2"]);
    expect((await Promise.all(requests)).map(({ status }) => status)).not.toContain(500);
    const [, seconds] = /timeout=(\d+)/.exec(first.headers.get("Keep-Alive"));
    expect(Number(seconds), "Caddy keeps an idle connection for two minutes").toBeGreaterThan(120);
  });
});
