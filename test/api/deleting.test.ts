import { afterAll, describe, expect, test } from "vitest";
import { CORNERED, ENDLESS, easyLevels, fileOf, ONE_PUSH } from "../support/levels.ts";
import { startPlatform } from "../support/platform.ts";
import { Scratch } from "../support/scratch.ts";
import { hasServers, query } from "../support/servers.ts";
import { until } from "../support/wait.ts";

const scratch = new Scratch();
afterAll(() => scratch.close());

describe.skipIf(!hasServers)("deleting", () => {
  test("hides at once, clears the rows, and leaves what others use", async () => {
    const { api, command, env } = await startPlatform(scratch);
    const kept = await api.upload(fileOf(ONE_PUSH, CORNERED));
    const [keptRun, baseline] = [await api.run(kept), await api.run(kept)];
    await api.send("PATCH", `/collections/${kept.id}`, { baselineRunId: baseline.id });
    const doomed = await api.upload(fileOf(ONE_PUSH, ENDLESS, easyLevels(50)));
    const unfinished = await api.start(doomed, { solver: "bfs", timeLimitMs: 3_600_000 });
    await api.waitFor(unfinished, ({ done }) => done > 0);

    expect((await command(["delete", "run", baseline.id, "--purge"])).status).toBe(0);
    expect((await command(["delete", "collection", doomed.id, "--purge"])).status).toBe(0);
    for (const route of [`/runs/${baseline.id}`, `/runs/${unfinished.id}/results`, `/collections/${doomed.id}`]) {
      expect((await api.fetch(route)).status).toBe(404);
    }
    expect((await api.get("/runs")).items).toMatchObject([{ id: keptRun.id }]);
    expect((await api.get("/collections")).items).toMatchObject([{ id: kept.id, baselineRunId: null }]);

    const count = async (table) => Number((await query(env.DATABASE_URL, `SELECT count(*) FROM ${table}`))[0].count);
    await until("the purge has ended", async () => (await count("collections")) === 1);
    const tables = ["puzzles", "entries", "results", "runs", "slices", "upload_chunks"];
    expect(await Promise.all(tables.map(count))).toEqual([2, 2, 2, 1, 0, 1]);
    expect((await api.run(kept)).counts).toMatchObject({ solved: 1, unsolvable: 1 });
  });
});
