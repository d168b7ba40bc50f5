import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { BUILT_IN } from "@solveyard/built-in-kinds";
import { describe, expect, it } from "vitest";
import { isInstalled, loadExternalSolvers, runExternal } from "./index.ts";

const example = (path: string) => fileURLToPath(new URL(`../../../../examples/${path}`, import.meta.url));
const solvers = loadExternalSolvers(BUILT_IN, example("solvers/solvers.json"));
const formula = (name: string) => readFileSync(example(`sat/${name}.cnf`), "utf8");

describe("the example configuration", () => {
  it.for([
    ["minisat", "solved", formula("petersen")],
    ["minisat", "solved", "p cnf 4 1\n1 2 0\n"],
    ["minisat", "unsolvable", formula("progressions-35")],
    ["cadical", "solved", formula("progressions-34")],
    ["cadical", "unsolvable", formula("pigeons")],
    ["lurd-bfs", "solved", "######\n#    #\n#@$ .#\n######\n"],
    ["lurd-bfs", "unsolvable", "#####\n#$@.#\n#####\n"],
  ])("gets from %s the answer %s", async ([name, status, text], context) => {
    const solver = solvers.find((candidate) => candidate.name === name);
    context.skip(!isInstalled(solver), `${name} is not installed`);
    const kind = BUILT_IN.find(solver.kind);
    const limits = { timeMs: 30_000, memoryBytes: 2 ** 30, states: Infinity };
    const result = await runExternal(solver, kind, kind.load(text), { limits, seed: 1, signal: context.signal });
    expect(result).toMatchObject({ status, evidence: "checked", explored: expect.any(Number) });
  });
});
