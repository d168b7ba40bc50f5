import { fileURLToPath } from "node:url";
import { BUILT_IN } from "@solveyard/built-in-kinds";
import { MEGABYTE } from "@solveyard/contracts";
import { expect, test } from "vitest";
import { settle } from "./catalogue.ts";
import { solveAll } from "./solve-all.ts";

const entry = fileURLToPath(new URL("testing/unruly-process.mjs", import.meta.url));
const assignment = { kind: "sokoban", settings: settle(BUILT_IN, "sokoban", {}, []).settings };

async function resultsOf(bodies, allowance = {}) {
  const allowanceFor = () => ({ cpuMs: 60_000, residentBytes: Infinity, ...allowance });
  const tasks = bodies.map((body) => ({ body, message: body === null ? "no player" : null }));
  const results = [];
  for await (const solved of solveAll(assignment, tasks, { registry: BUILT_IN, entry, processes: 2, allowanceFor })) {
    results.push(...solved.map(([, result]) => result));
  }
  return results;
}

const numbers = (count) => Array.from({ length: count }, (_, at) => String(at));

test("results come in input order, with invalid entries in their places", async () => {
  const bodies = numbers(5000).map((body, at) => (at % 7 === 0 ? null : body));
  const results = await resultsOf(bodies);
  expect(results.map(({ solution, message }) => solution ?? message)).toEqual(bodies.map((b) => b ?? "no player"));
});

const OVERRUNS = [
  ["crash", {}, { status: "error", message: expect.stringContaining("died 3 times on this puzzle (signal SIGKILL)") }],
  ["spin", { cpuMs: 500 }, { status: "gave-up", limit: "time" }],
];
// Only Linux shows the parent a process's memory.
if (process.platform === "linux") {
  OVERRUNS.push(["hoard", { residentBytes: 200 * MEGABYTE }, { status: "gave-up", limit: "memory" }]);
}

test.each(OVERRUNS)("a %s in the middle of a slice costs that puzzle alone", async (deed, allowance, result) => {
  const bodies = numbers(60).with(40, deed);
  const expected = bodies.map((solution) => (solution === deed ? result : { status: "solved", solution }));
  expect(await resultsOf(bodies, allowance)).toMatchObject(expected);
});

test.each(["keep and crash", "keep and spin"])(
  "a search that is killed after it has kept a solution gives that (%s)",
  async (deed) => {
    const kept = { status: "solved", solution: "so far", warning: expect.stringContaining("cut short") };
    expect(await resultsOf([deed], { cpuMs: 500 })).toMatchObject([kept]);
  },
);

test("the check of a proof may outlast the search's allowance", async () => {
  expect(await resultsOf(["check a proof"], { cpuMs: 500 })).toMatchObject([{ status: "solved" }]);
});

test("a search that is killed short of its aim keeps its solution, and names the limit", async () => {
  const kept = { status: "gave-up", limit: "time", solution: "so far" };
  expect(await resultsOf(["bound and spin"], { cpuMs: 300 })).toMatchObject([kept]);
});

test("an unsolvable whose check never ends stays unconfirmed, and costs no other puzzle", async () => {
  const unconfirmed = { status: "unsolvable", evidence: "searched" };
  expect(await resultsOf(["check and crash", "next"])).toMatchObject([unconfirmed, { solution: "next" }]);
});
