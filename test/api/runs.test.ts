import { Collection, Result, Run } from "@solveyard/contracts";
import { parse } from "csv-parse/sync";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import type { Api } from "../support/api.ts";
import { jsonLines, solveyard } from "../support/command.ts";
import { CORNERED, ENDLESS, easyLevels, fileOf, NO_PLAYER, ONE_PUSH } from "../support/levels.ts";
import { startPlatform } from "../support/platform.ts";
import { Scratch } from "../support/scratch.ts";
import { hasServers } from "../support/servers.ts";

const MIXED = fileOf(`; First\n${ONE_PUSH}`, CORNERED, NO_PLAYER, ENDLESS, `; Again\n${ONE_PUSH}`);
const LIMITED = { solver: "bfs", stateLimit: 500 };

for (const way of ["embedded", "postgres", "redis"]) {
  describe.skipIf(way !== "embedded" && !hasServers)(`runs, the ${way} way`, () => {
    const scratch = new Scratch();
    let api: Api;
    let collection: Collection;
    let run: Run;

    beforeAll(async () => {
      ({ api } = await startPlatform(scratch, { way }));
      collection = await api.upload(MIXED);
      run = await api.run(collection, { ...LIMITED, repeats: 2, label: "night", tags: ["abc123"] });
    });
    afterAll(() => scratch.close());

    async function allPages(route) {
      const items = [];
      for (let cursor = ""; cursor !== null; ) {
        const page = await api.get(`${route}&cursor=${encodeURIComponent(cursor)}`);
        items.push(...page.items);
        cursor = page.nextCursor;
      }
      return items;
    }

    test("every entry gets a result for each repeat, duplicates and invalid ones too", async () => {
      expect(Collection.parse(collection)).toMatchObject({ kind: "sokoban", total: 5, invalid: 1, duplicates: 1 });
      expect(Run.parse(run)).toMatchObject({ state: "finished", total: 10, done: 10, incomplete: false });
      expect(run.counts).toEqual({
        solved: 4,
        unsolvable: 2,
        invalid: 2,
        "gave-up": 2,
        cancelled: 0,
        error: 0,
        rejected: 0,
      });
      const results = (await api.results(run)).map((result) => Result.loose().parse(result));
      expect(results.map(({ repeat }) => repeat).join("")).toBe("1212121212");
      expect(results.filter(({ repeat }) => repeat === 1)).toMatchObject([
        { index: 1, title: "First", status: "solved", solution: "R", moves: 1, pushes: 1 },
        { index: 2, status: "unsolvable", solution: null },
        { index: 3, status: "invalid", hash: null, message: expect.stringContaining("line 11") },
        { index: 4, status: "gave-up", limit: "states", explored: 500 },
        { index: 5, title: "Again", status: "solved", hash: results[0].hash },
      ]);
    });

    test("the results are those of solve, but for the times", async () => {
      const levels = easyLevels(3000);
      const untimed = (results) => results.map((result) => ({ ...result, wallMs: 0, cpuMs: 0 }));
      const stored = await api.results(await api.run(await api.upload(levels, "-")));
      const { stdout } = await solveyard(["solve", "-", "--json", "--jobs", "1"], { input: levels });
      expect(stored).toHaveLength(3000);
      expect(untimed(stored)).toEqual(untimed(jsonLines(stdout)));
    });

    test("pages hold each result once, under any filter and order", async () => {
      const positions = async (query) =>
        (await allPages(`/runs/${run.id}/results?limit=3&${query}`)).map(({ position }) => position).join("");
      expect(await positions("")).toBe("1122334455");
      expect(await positions("order=desc")).toBe("5544332211");
      expect(await positions("status=solved")).toBe("1155");
      expect(await positions("q=aGaIn")).toBe("55");
      expect(await positions("q=%25")).toBe("");
      expect(await positions("sort=status")).toBe("4433115522");
      expect(await positions("sort=pushes")).toBe("1155223344");
    });

    test("exports as CSV and SOK read back", async () => {
      const rows = parse(await api.text(`/runs/${run.id}/export?format=csv`), { columns: true });
      expect(rows.map(({ status }) => status)).toEqual((await api.results(run)).map(({ status }) => status));
      const sok = await api.text(`/runs/${run.id}/export?format=sok&status=solved`);
      expect(await api.upload(sok)).toMatchObject({ total: 4, invalid: 0, duplicates: 3 });
    });

    test("an export as Parquet reads back as puzzles, and as answers", async () => {
      const response = await api.fetch(`/runs/${run.id}/export?format=parquet&puzzle=true&status=solved`);
      expect(response.headers.get("content-type")).toBe("application/vnd.apache.parquet");
      const bytes = Buffer.from(await response.arrayBuffer());
      expect(await api.upload(bytes)).toMatchObject({ total: 4, invalid: 0, duplicates: 3 });
      const files = [scratch.file("mixed", MIXED), "--answers", scratch.file("results.parquet", bytes)];
      expect((await solveyard(["verify", ...files])).stdout).toContain("4 answers: 4 valid");
    });

    test("events follow a run to its end", async () => {
      const started = await api.start(collection, LIMITED);
      const events = (await api.text(`/runs/${started.id}/events`)).match(/(?<=^data: ).*/gm);
      expect(JSON.parse(events.at(-1))).toMatchObject({ id: started.id, state: "finished", done: 5 });
    });

    test("cancelling keeps finished results, and a retry covers the rest", async () => {
      const levels = await api.upload(fileOf(ONE_PUSH, ENDLESS, ENDLESS));
      const slow = await api.start(levels, { solver: "bfs", timeLimitMs: 3_600_000 });
      await api.waitFor(slow, ({ done }) => done === 1);
      expect((await api.fetch(`/runs/${slow.id}/retry`, { method: "POST" })).status).toBe(409);
      const cancelled = await api.send("POST", `/runs/${slow.id}/cancel`);
      expect(cancelled).toMatchObject({ state: "cancelled", incomplete: true, counts: { solved: 1, cancelled: 2 } });
      expect((await api.results(slow)).map(({ status }) => status)).toEqual(["solved", "cancelled", "cancelled"]);
      expect(await api.results(slow)).toEqual((await api.get(`/runs/${slow.id}/results`)).items);
      const retry = await api.waitFor(await api.send("POST", `/runs/${slow.id}/retry`, { solver: "auto" }));
      expect(retry).toMatchObject({ parentId: slow.id, total: 2, timeLimitMs: 3_600_000, counts: { solved: 2 } });
      expect((await api.results(retry)).map(({ index }) => index)).toEqual([2, 3]);
    });

    test("a solution too long for a list has its own route, and is whole in the export", async () => {
      const large = await api.run(await api.upload("20000"));
      const [listed] = (await api.get(`/runs/${large.id}/results`)).items;
      const [{ solution }] = await api.results(large);
      expect([listed.status, listed.solution, solution.split(" ").length]).toEqual(["solved", null, 20_000]);
      expect(await (await fetch(api.url + listed.solutionUrl)).text()).toBe(solution);
    });

    test("runs are found by tag, and workers and solvers are listed", async () => {
      expect(await allPages("/runs?tag=abc123")).toMatchObject([{ id: run.id, label: "night" }]);
      expect((await api.get("/workers")).items).toMatchObject([{ online: true, processes: 2 }]);
      const defaults = (await api.get("/solvers")).items.filter((solver) => solver.default);
      expect(defaults.map(({ name }) => name)).toEqual(["auto", "optimal-moves", "auto", "cdcl"]);
    });
  });
}
