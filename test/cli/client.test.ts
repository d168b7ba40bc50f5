import { afterAll, beforeAll, expect, test } from "vitest";
import { jsonLines } from "../support/command.ts";
import { ENDLESS, fileOf, ONE_PUSH } from "../support/levels.ts";
import { type Platform, startPlatform } from "../support/platform.ts";
import { Scratch } from "../support/scratch.ts";

const scratch = new Scratch();
const cwd = scratch.folder({ "levels/a.xsb": fileOf(ONE_PUSH, ENDLESS), "levels/readme": "Have fun." });
let platform: Platform;

beforeAll(async () => {
  platform = await startPlatform(scratch, { way: "embedded", flags: [] });
});
afterAll(() => scratch.close());

const call = (line) => platform.command(line.split(" "), { cwd });
const json = async (line) => jsonLines((await call(`${line} --json`)).stdout);

test("a first start runs examples of every kind, and the default solvers decide them all", async () => {
  const runs = await Promise.all((await json("runs --tag example")).map((run) => platform.api.waitFor(run)));
  const defaults = runs.filter(({ solver }) => !["bfs", "dpll"].includes(solver));
  expect(defaults.map(({ kind }) => kind)).toEqual(["sokoban", "klotski", "queens", "sat"]);
  for (const { counts, total } of defaults) expect(counts.solved + counts.unsolvable).toBe(total);
  const [comparison] = await json(`compare ${defaults[0].id}`);
  expect(comparison).toMatchObject({ lost: 0, contradictions: 0 });
  expect(comparison.common).toBeGreaterThan(0);
});

test("submit, status, results and retry", async () => {
  const submitted = await call("submit levels --solver bfs --state-limit 100 --label first --wait --json");
  const run = JSON.parse(submitted.stdout);
  expect([submitted.status, submitted.stderr]).toEqual([0, expect.stringContaining("levels/readme holds no puzzle")]);
  expect(run).toMatchObject({ state: "finished", label: "first", counts: { solved: 1, "gave-up": 1 } });
  expect((await call(`status ${run.id}`)).stdout).toMatch(/Results +2 of 2: 1 solved, 1 gave.up/);
  expect(await json(`results ${run.id} --status gave-up`)).toMatchObject([{ file: "levels/a.xsb", index: 2 }]);
  const retried = await json(`retry ${run.id} --solver auto --state-limit 1e6 --wait`);
  expect(retried).toMatchObject([{ parentId: run.id, total: 1, counts: { solved: 1 } }]);
});

test("the same files make one collection, unless a fresh one is asked for", async () => {
  const collectionOf = async (flags) => (await json(`submit levels --state-limit 1${flags}`))[0].collectionId;
  const first = await collectionOf("");
  expect(await collectionOf("")).toBe(first);
  expect(await collectionOf(" --fresh")).not.toBe(first);
});

test("a cancelled run is shown as incomplete", async () => {
  const [{ id }] = await json("submit levels --solver bfs --time-limit 1h");
  expect((await call(`cancel ${id}`)).stdout).toContain("cancelled, incomplete");
  expect((await call("runs --limit 1")).stdout).toContain("cancelled, incomplete");
});

test("an unknown run is a wrong call", async () => {
  expect(await call("status ../workers")).toMatchObject({ status: 2, stderr: expect.stringContaining("no such run") });
});
