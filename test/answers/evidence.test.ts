// Every answer says what it rests on, and nothing that was found is thrown away: here, on workers, and in imports.
import { afterAll, beforeAll, expect, test } from "vitest";
import { jsonLines, solveyard } from "../support/command.ts";
import { ENDLESS, ONE_PUSH } from "../support/levels.ts";
import { type Platform, startPlatform } from "../support/platform.ts";
import { Scratch } from "../support/scratch.ts";

const SATISFIABLE = "p cnf 2 2\n1 0\n-2 0\n";
const CONTRADICTORY = "p cnf 1 2\n1 0\n-1 0\n";
const REFUTED = {
  status: "error",
  evidence: "checked",
  solution: "1 -2",
  message: expect.stringContaining("is false"),
};
const CONFIRMED = { status: "unsolvable", evidence: "checked", warnings: [] };

const scratch = new Scratch();
const declare = (name, kind, script) => ({
  name,
  kind,
  version: "1",
  command: ["sh", "-c", script],
  answer: { format: "text", solution: "^solution (.*)$", unsolvable: "^none", gaveUp: "^tired" },
});
const solvers = scratch.file(
  "solvers.json",
  JSON.stringify({
    solvers: [
      declare("pessimist", "sat", "if [ {seed} = 1 ]; then echo none; else sleep 0.5; echo tired; fi"),
      declare("clumsy", "sokoban", "echo solution RL; echo solution lR"),
    ],
  }),
);
let platform: Platform;

beforeAll(async () => {
  platform = await startPlatform(scratch, { flags: ["--no-demo", "--solvers", solvers] });
});
afterAll(() => scratch.close());

test.each([
  ["a false claim is refuted", SATISFIABLE, "pessimist", 1, REFUTED],
  ["a true claim is confirmed", CONTRADICTORY, "pessimist", 1, CONFIRMED],
  ["a race keeps the solution that an earlier racer left", SATISFIABLE, "pessimist", 2, { ...REFUTED, seed: 1 }],
  ["a rejected answer is kept", ONE_PUSH, "clumsy", 1, { evidence: null, solution: "lR", reason: "wall", failedAt: 1 }],
])("%s, here and on workers", async (_, puzzle, solver, race, expected) => {
  const { api } = platform;
  expect(await api.results(await api.run(await api.upload(puzzle, "input"), { solver, race }))).toMatchObject([
    expected,
  ]);
  const flags = ["--solvers", solvers, "--solver", solver, "--race", `${race}`, "--json"];
  const { stdout } = await solveyard(["solve", scratch.file("input", puzzle), ...flags]);
  expect(jsonLines(stdout)).toMatchObject([expected]);
});

test("the solution of a race that gives up is known, and exported", async () => {
  const { api } = platform;
  const collection = await api.upload(ENDLESS);
  const run = await api.run(collection, { solver: "optimal-moves", stateLimit: 20_000, race: 2 });
  const [result] = await api.results(run);
  expect(result).toMatchObject({ status: "gave-up", limit: "states", evidence: "checked", optimal: null });
  expect(result.moves).toBe(result.stats.upperBound);
  expect((await api.get(`/collections/${collection.id}/best`)).items).toMatchObject([{ solution: result.solution }]);
  expect((await api.text(`/runs/${run.id}/export?format=sok`)).replaceAll("\n", "")).toContain(result.solution);
});

test.each([
  [SATISFIABLE, REFUTED, { valid: false, reason: "refuted" }],
  [CONTRADICTORY, CONFIRMED, { valid: true, evidence: "checked" }],
])("a row that calls %j unsolvable is judged, whatever evidence it names", async (formula, stored, grade) => {
  const { api } = platform;
  const body = JSON.stringify({ position: 1, status: "unsolvable", evidence: "searched" });
  const { id } = await api.upload(formula, "input.cnf");
  const run = JSON.parse(await api.text(`/imports?collectionId=${id}&solver=cdcl`, { method: "POST", body }));
  expect(await api.results(run)).toMatchObject([stored]);
  const files = [scratch.file("input.cnf", formula), "--answers", scratch.file("answers.jsonl", body)];
  expect(jsonLines((await solveyard(["verify", ...files, "--json"])).stdout)).toMatchObject([grade]);
});
