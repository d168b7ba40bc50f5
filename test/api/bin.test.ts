// Deleting and restoring, pruning, and what races with them.
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { jsonLines } from "../support/command.ts";
import { CORNERED, ENDLESS, easyLevels, fileOf, ONE_PUSH } from "../support/levels.ts";
import { type Platform, startPlatform } from "../support/platform.ts";
import { Scratch } from "../support/scratch.ts";
import { hasServers, query } from "../support/servers.ts";
import { until } from "../support/wait.ts";

const scratch = new Scratch();
afterAll(() => scratch.close());

describe.skipIf(!hasServers)("on Postgres", () => {
  let platform: Platform;
  let api: Platform["api"];
  const sql = (statement) => query(platform.env.DATABASE_URL, statement);
  const ids = async (route) => (await api.get(route)).items.map(({ id }) => id);
  const statusOf = async (route, method = "GET") => (await api.fetch(route, { method })).status;

  beforeAll(async () => {
    platform = await startPlatform(scratch);
    api = platform.api;
  });

  test("a deleted run waits in the bin, and comes back whole with its pin", async () => {
    const collection = await api.upload(fileOf(ONE_PUSH, CORNERED));
    const run = await api.run(collection);
    await api.send("PATCH", `/collections/${collection.id}`, { baselineRunId: run.id });
    const results = await api.results(run);

    expect((await platform.command(["delete", "run", run.id])).stderr).toContain(`undelete run ${run.id}`);
    expect(await (await api.fetch(`/runs/${run.id}`)).json()).toMatchObject({
      status: 404,
      detail: `Run ${run.id} is in the bin`,
      binned: { what: "run", id: run.id },
    });
    expect(await statusOf(`/runs/${run.id}`, "DELETE")).toBe(404);
    expect((await api.get(`/collections/${collection.id}`)).baselineRunId).toBeNull();
    expect(jsonLines((await platform.command(["bin", "--json"])).stdout)).toMatchObject([{ what: "run", id: run.id }]);

    expect((await platform.command(["undelete", "run", run.id])).status).toBe(0);
    expect(await api.get(`/runs/${run.id}`)).toEqual({ ...run, baseline: true });
    expect(await api.results(run)).toEqual(results);
  });

  test("a restored collection brings back the runs that went with it, and an unfinished one goes on", async () => {
    const collection = await api.upload(fileOf(...Array(30).fill(ENDLESS)));
    const deletedBefore = await api.run(collection, { solver: "bfs", stateLimit: 1 });
    const unfinished = await api.start(collection, { solver: "bfs", timeLimitMs: 100 });
    await api.waitFor(unfinished, ({ done }) => done > 0);
    await api.send("DELETE", `/runs/${deletedBefore.id}`);
    await api.send("DELETE", `/collections/${collection.id}`);
    expect(await sql(`SELECT state FROM runs WHERE id = ${unfinished.id}`)).toEqual([{ state: "running" }]);
    expect(await ids("/collections?deleted=true")).toEqual([collection.id]);
    expect(await statusOf(`/runs/${unfinished.id}/restore`, "POST")).toBe(409);

    await api.send("POST", `/collections/${collection.id}/restore`);
    expect(await ids(`/runs?collectionId=${collection.id}`)).toEqual([unfinished.id]);
    expect(await ids(`/runs?collectionId=${collection.id}&deleted=true`)).toEqual([deletedBefore.id]);
    expect(await api.waitFor(unfinished)).toMatchObject({ state: "finished", done: 30 });
    expect(await api.results(unfinished)).toHaveLength(30);
  });

  test("the bin keeps things for seven days, and no longer", async () => {
    const [young, old] = [await api.upload(ONE_PUSH), await api.upload(ONE_PUSH)];
    for (const [{ id }, age] of [
      [young, "6 days 23 hours"],
      [old, "7 days 1 hour"],
    ]) {
      await api.run({ id });
      await api.send("DELETE", `/collections/${id}`);
      await sql(`UPDATE collections SET deleted_at = now() - interval '${age}' WHERE id = ${id}`);
    }
    await until("it is purged", async () => (await sql(`SELECT FROM collections WHERE id = ${old.id}`)).length === 0);
    expect(await statusOf(`/collections/${old.id}/restore`, "POST")).toBe(404);
    expect(await statusOf(`/collections/${young.id}/restore`, "POST")).toBe(200);
  });

  test("a baseline never names a deleted run, however pinning and deleting interleave", async () => {
    const collection = await api.upload(ONE_PUSH);
    for (let round = 0; round < 25; round++) {
      const { id } = await api.start(collection);
      const pin = () =>
        api.fetch(`/collections/${collection.id}`, { method: "PATCH", body: `{"baselineRunId":${id}}` });
      const answers = await Promise.all([pin(), pin(), api.fetch(`/runs/${id}`, { method: "DELETE" }), pin()]);
      expect(answers.map(({ status }) => [200, 204, 404].includes(status))).not.toContain(false);
      expect((await api.get(`/collections/${collection.id}`)).baselineRunId).toBeNull();
    }
  });

  test.each([
    ["as today", true, "", "title = title"],
    ["as other boards", false, "", "hash = NULL"],
    ["with other titles", false, "", "title = 'Garbled'"],
    ["and that store solutions", false, "\nSolution\nR\n", "title = title"],
  ])("files that older readers read %s are reused: %s", async (name, reused, solution, change) => {
    const body = `#####\n#@$.#\n#####\n${solution}`;
    const path = `/collections?name=${encodeURIComponent(name)}&reuse=true`;
    const send = async () => JSON.parse(await api.text(path, { method: "POST", body })).id;
    const older = await send();
    await sql(`UPDATE collections SET reader_version = 0 WHERE id = ${older}`);
    await sql(`UPDATE entries SET ${change} WHERE collection_id = ${older}`);
    const next = await send();
    expect(next === older).toBe(reused);
    expect(await send()).toBe(next);
  });

  test("identical uploads that are sent together with reuse make one collection", async () => {
    const send = () => api.fetch("/collections?name=twins&reuse=true", { method: "POST", body: easyLevels(20) });
    const answers = await Promise.all(Array.from({ length: 5 }, send));
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 200, 200, 200, 201]);
    const made = await Promise.all(answers.map(async (answer) => (await answer.json()).id));
    expect([...new Set(made)]).toEqual(await ids("/collections?q=twins"));
  });

  test("an export outlasts the bin, and fails if its run is purged under it", async () => {
    const total = 60_000;
    const run = await api.run(await api.upload("1\n".repeat(total), "queens.txt"));
    const begin = () => api.fetch(`/runs/${run.id}/export`);
    const [binned, purged] = [await begin(), await begin()];
    await api.send("DELETE", `/runs/${run.id}`);
    expect((await binned.text()).split("\n")).toHaveLength(total + 1);

    await api.send("DELETE", `/runs/${run.id}?purge=true`);
    await until("it is purged", async () => (await sql(`SELECT FROM runs WHERE id = ${run.id}`)).length === 0);
    await expect(purged.text()).rejects.toThrow("terminated");
  });

  test("usage adds up, and prune spares the baseline and whatever holds a best known result", async () => {
    const collection = await api.upload(
      easyLevels(300).replaceAll(/^;.*$/gm, "") + fileOf("", "######\n#@$ .#\n######\n"),
    );
    const runs = [];
    for (const stateLimit of [null, 1, 1, 1]) runs.push(await api.run(collection, { solver: "bfs", stateLimit }));
    const [best, baseline, ...spare] = runs.map(({ id }) => id);
    await api.send("PATCH", `/collections/${collection.id}`, { baselineRunId: baseline });

    const usage = async (by) => (await api.get(`/usage?by=${by}&collectionId=${collection.id}`)).items;
    const [[whole], byRun, [owner]] = [await usage("collection"), await usage("run"), await usage("owner")];
    const [{ stored }] = await sql(`SELECT sum(pg_column_size(r.*)) AS stored FROM results r WHERE run_id = ${best}`);
    expect(byRun[0].id).toBe(best);
    expect(byRun[0].bytes / stored).toBeGreaterThan(1);
    expect(byRun[0].bytes / stored).toBeLessThan(1.5);
    expect(whole.bytes).toBeGreaterThan(byRun.reduce((sum, { bytes }) => sum + bytes, 0));
    expect(owner).toMatchObject({ owner: null, runs: 4, bytes: whole.bytes, binBytes: 0 });

    const prune = async (...flags) =>
      JSON.parse((await platform.command(["prune", "--collection", collection.id, "--json", ...flags])).stdout);
    const expected = { runs: spare.map((id) => ({ id })), spared: { baselines: 1, bestKnown: 1, imported: 0 } };
    expect((await prune("--older-than", "1d", "--yes")).runs).toEqual([]);
    expect(await prune("--older-than", "0")).toMatchObject({ dryRun: true, ...expected });
    expect(await ids(`/runs?collectionId=${collection.id}`)).toHaveLength(4);
    const pruned = await prune("--older-than", "0", "--yes");
    expect(pruned).toMatchObject({ dryRun: false, ...expected });
    expect(await ids(`/runs?collectionId=${collection.id}`)).toEqual([baseline, best]);
    expect((await usage("collection"))[0].binBytes).toBe(pruned.bytes);
  });

  test("the database refuses a state or a status that does not exist", async () => {
    await api.run(await api.upload(ONE_PUSH));
    for (const change of ["runs SET state", "runs SET origin", "collections SET state", "results SET status"]) {
      await expect(sql(`UPDATE ${change} = 'nonsense'`)).rejects.toThrow("violates check constraint");
    }
  });
});
