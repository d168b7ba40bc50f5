import { BUILT_IN } from "@solveyard/built-in-kinds";
import { JobQueues, postgresBackend } from "@solveyard/queue";
import { Database, serverAddress } from "@solveyard/store";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { ENDLESS, fileOf, NO_PLAYER, ONE_PUSH } from "../support/levels.ts";
import { type Platform, startPlatform } from "../support/platform.ts";
import { Scratch } from "../support/scratch.ts";
import { hasServers, query, startPostgres } from "../support/servers.ts";
import { until } from "../support/wait.ts";

const ECHO = {
  name: "echo",
  kind: "sokoban",
  version: "1",
  command: ["echo", "R"],
  answer: { format: "text", solution: "^(R)$" },
};

describe.skipIf(!hasServers)("work that could get stuck", () => {
  const scratch = new Scratch();
  let platform: Platform;
  let api: Platform["api"];

  beforeAll(async () => {
    const solvers = scratch.file("solvers.json", JSON.stringify({ solvers: [ECHO] }));
    const flags = ["--no-demo", "--workers", "1", "--solvers", solvers];
    platform = await startPlatform(scratch, { flags, env: { SOLVEYARD_LEASE_MS: "2000" } });
    api = platform.api;
  });
  afterAll(() => scratch.close());

  const sql = (text: string) => query(platform.env.DATABASE_URL, text);

  /** Makes a statement fail every time, and uses up most of each slice's tries so that the test need not wait for them. */
  async function outcomesWhenFailing(event: string, condition: string, head: string) {
    await sql(`
      CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE ''made to fail''; END';
      CREATE TRIGGER fail BEFORE ${event} FOR EACH ROW WHEN (${condition}) EXECUTE FUNCTION fail();
      ALTER TABLE slices ALTER ${head}`);
    const run = await api.run(await api.upload(fileOf(ONE_PUSH, NO_PLAYER)));
    await sql(
      "DROP FUNCTION fail CASCADE; ALTER TABLE slices ALTER losses SET DEFAULT 0, ALTER attempts SET DEFAULT 0",
    );
    return (await api.results(run)).map(({ status, message }) => `${status}: ${message}`);
  }

  test("one process serves both of its queues", async () => {
    const slow = await api.start(await api.upload(ENDLESS), { solver: "bfs", timeLimitMs: 4000, repeats: 100 });
    await api.waitFor(slow, ({ state }) => state === "running");
    expect((await api.run(await api.upload(ONE_PUSH), { solver: "echo", repeats: 3 })).counts.solved).toBe(3);
    expect((await api.send("POST", `/runs/${slow.id}/cancel`)).state).toBe("cancelled");
  });

  test("a job that keeps failing before its slice is leased ends in an error", async () => {
    expect(await outcomesWhenFailing("UPDATE ON slices", "NEW.worker_id IS NOT NULL", "losses SET DEFAULT 9")).toEqual([
      "error: this puzzle's job failed or was lost 10 times in a row",
      expect.stringMatching(/^invalid/),
    ]);
  });

  test("so does one whose result can never be stored", async () => {
    expect(await outcomesWhenFailing("INSERT ON results", "NEW.status = 'solved'", "attempts SET DEFAULT 4")).toEqual([
      expect.stringMatching(/^error: 5 workers in turn failed/),
      expect.stringMatching(/^invalid/),
    ]);
  });

  test("a consumer that starts while Postgres is away waits, and works when it is back", async () => {
    const postgres = await startPostgres(scratch);
    const [errors, handled] = [[], []];
    const database = new Database(serverAddress(postgres.url), BUILT_IN);
    scratch.onClose(() => database.close());
    const queues = new JobQueues(await postgresBackend(database), () => errors.push(performance.now()));
    await postgres.off();
    const consumer = queues.consume("late", async (job) => void handled.push(job));
    scratch.onClose(() => consumer.close().then(() => queues.close()));
    await until("it has failed twice", () => errors.at(-1) - errors[0] > 900);
    expect(errors.length).toBeLessThan(10);
    await postgres.on();
    await until("the job is queued", () => queues.enqueue([{ queue: "late", sliceId: 1, epoch: 0 }]));
    await until("the job is handled", () => handled.length > 0);
    expect(handled).toEqual([{ sliceId: 1, epoch: 0 }]);
  });
});
