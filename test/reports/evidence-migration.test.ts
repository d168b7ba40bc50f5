// Results that release c85b050 stored get their evidence. That release made the backup, with the runs that are named below.
import { fileURLToPath } from "node:url";
import { afterAll, expect, test } from "vitest";
import { solveyard } from "../support/command.ts";
import { startPlatform } from "../support/platform.ts";
import { Scratch } from "../support/scratch.ts";

const BACKUP = fileURLToPath(new URL("release-0.1.0/verdicts.backup", import.meta.url));
const scratch = new Scratch();
afterAll(() => scratch.close());

const solved = ["solved", "checked"];
const dead = (evidence) => ["unsolvable", evidence];
/** The first collection has a level of one push, a dead one, and a solvable one that `auto` called unsolvable. */
const RUNS = {
  auto: [solved, dead("claimed"), dead("claimed")],
  optimal: [dead("claimed")],
  bfs: [dead("searched")],
  external: [dead("claimed")],
  imported: [["rejected", null], dead("claimed")],
  proof: [dead("checked")],
  cdcl: [dead("searched")],
};

test("each stored verdict gets its evidence, and a false one is solved by the next run of the unsolved", async () => {
  const env = { SOLVEYARD_DATA: scratch.folder() };
  expect((await solveyard(["restore", BACKUP], { env })).status).toBe(0);
  const { api } = await startPlatform(scratch, { way: "embedded", env });
  const runs = Object.fromEntries((await api.get("/runs")).items.map((run) => [run.label, run]));
  for (const [label, expected] of Object.entries(RUNS)) {
    const results = await api.results(runs[label]);
    expect([label, results.map(({ status, evidence }) => [status, evidence])]).toEqual([label, expected]);
  }
  expect((await api.results(runs.auto))[2].warnings.at(-1)).toContain("can be false");
  const id = runs.auto.collectionId;
  expect((await api.get(`/collections/${id}/best`)).items.map(({ proven }) => proven)).toEqual([true, true, false]);
  const again = await api.run({ id }, { unsolved: true, solver: "bfs" });
  expect(await api.results(again)).toMatchObject([{ position: 3, status: "solved" }]);
});
