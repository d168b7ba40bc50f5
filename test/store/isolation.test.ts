// The embedded database has one session. Under mixed traffic it must still behave as separate connections do.
import { fileURLToPath } from "node:url";
import { BUILT_IN } from "@solveyard/built-in-kinds";
import { JobQueues, postgresBackend } from "@solveyard/queue";
import { Database, startEmbedded } from "@solveyard/store";
import pg from "pg";
import { afterAll, beforeAll, expect, test } from "vitest";
import { sql } from "../../packages/store/src/database/bulk.ts";
import { Scratch } from "../support/scratch.ts";
import { migratedFolder } from "../support/stores.ts";
import { until } from "../support/wait.ts";

const THREAD = fileURLToPath(new URL("../../dist/embedded-thread.js", import.meta.url));
const ROUNDS = 60;
const COPIES = 3;

const scratch = new Scratch();
let database: Database;

beforeAll(async () => {
  const embedded = await startEmbedded(await migratedFolder(scratch), THREAD);
  database = new Database(embedded.address, BUILT_IN);
  scratch.onClose(() => database.close().then(embedded.stop));
  await database.pool.query("CREATE TABLE public.marks (mark text PRIMARY KEY)");
});
afterAll(() => scratch.close());

const insert = (client, mark) => client.$executeRaw`INSERT INTO marks VALUES (${mark})`;
const storedMarks = async () => (await database.pool.query("SELECT mark FROM marks")).rows.map(({ mark }) => mark);

test("mixed traffic gives no wrong read, loses no acknowledged write, and keeps no rolled-back one", async () => {
  const { prisma } = database;
  const [acknowledged, errors, handled] = [[], [], []];
  const queues = new JobQueues(await postgresBackend(database), (error) => errors.push(error));
  const consumers = Array.from({ length: COPIES }, () =>
    queues.consume("test", async ({ sliceId }) => {
      await insert(prisma, `job ${sliceId}`);
      handled.push(sliceId);
    }),
  );
  let jobs = 0;
  const traffic = {
    async read(mark) {
      expect(await prisma.$queryRaw`SELECT ${mark}::text AS echo`).toEqual([{ echo: mark }]);
      expect(await prisma.$queryRaw`SELECT mark FROM marks WHERE mark LIKE 'doomed%'`).toEqual([]);
    },
    async plain(mark) {
      await insert(prisma, mark);
      acknowledged.push(mark);
    },
    async committed(mark) {
      await database.transaction((client) => insert(client, mark).then(() => insert(client, `${mark} again`)));
      acknowledged.push(mark, `${mark} again`);
    },
    async direct(mark) {
      const store = (bulk, value) => bulk.run(sql`INSERT INTO marks VALUES (${value})`);
      await database.bulkTransaction((bulk) => store(bulk, mark));
      acknowledged.push(mark);
      const twice = (bulk) => store(bulk, `doomed ${mark}`).then(() => store(bulk, mark));
      await expect(database.bulkTransaction(twice)).rejects.toThrow("duplicate key");
    },
    async doomedByRollback(mark) {
      const work = (client) => insert(client, mark).then(() => Promise.reject(new Error(mark)));
      await expect(database.transaction(work)).rejects.toThrow(mark);
    },
    async doomedByFailure(mark) {
      const work = (client) => insert(client, mark).then(() => insert(client, mark));
      await expect(database.transaction(work)).rejects.toThrow("duplicate key");
    },
    failing: (mark) => expect(database.pool.query("SELECT $1::int", [mark])).rejects.toThrow(mark),
    async job() {
      const sliceId = ++jobs;
      await queues.enqueue([{ sliceId, epoch: 0, queue: "test" }]);
      acknowledged.push(`job ${sliceId}`);
    },
  };
  const streams = Object.entries(traffic).flatMap(([name, act]) =>
    Array.from({ length: COPIES }, async (_, copy) => {
      for (let round = 0; round < ROUNDS; round++) await act(`${name} ${copy} ${round}`);
    }),
  );
  await Promise.all(streams);
  await until("every job is handled", () => handled.length >= jobs);
  await Promise.all(consumers.map((consumer) => consumer.close()));
  await queues.close();
  expect(errors).toEqual([]);
  expect(acknowledged).toHaveLength(5 * COPIES * ROUNDS);
  expect((await storedMarks()).sort()).toEqual(acknowledged.sort());
});

test("a connection that drops inside a transaction is rolled back, and others go on", async () => {
  const client = new pg.Client(database.address.config).on("error", () => {});
  await client.connect();
  await client.query("BEGIN; INSERT INTO marks VALUES ('dropped')");
  client.connection.stream.destroy();
  expect(await storedMarks()).not.toContain("dropped");
});

test("a connection that listens hears what another one notifies, once that has committed", async () => {
  const listener = await database.pool.connect();
  const heard = [];
  await listener
    .on("notification", ({ channel, payload }) => channel === "news" && heard.push(payload))
    .query("LISTEN news");
  await database.pool.query("BEGIN; NOTIFY news, 'doomed'; ROLLBACK");
  await database.pool.query("NOTIFY news, 'first'");
  await listener.query("NOTIFY news, 'own'");
  await until("both are heard", () => heard.length >= 2);
  listener.release(true);
  expect(heard).toEqual(["first", "own"]);
});
