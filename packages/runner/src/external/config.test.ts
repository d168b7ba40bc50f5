import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { BUILT_IN } from "@solveyard/built-in-kinds";
import { describe, expect, it } from "vitest";
import { isInstalled, loadExternalSolvers, SolverFile } from "./index.ts";
import { DECLARED, scratchFolder, writeConfig } from "./testing/configs.ts";

describe("loadExternalSolvers", () => {
  it("resolves relative paths against the file, and gives plain data", () => {
    const folder = scratchFolder();
    const [solver] = loadExternalSolvers(
      BUILT_IN,
      writeConfig([{ command: ["bin/x", "./a.py", "a/b", "{input}"] }], folder),
    );
    expect(solver.command).toEqual([join(folder, "bin/x"), join(folder, "a.py"), "a/b", "{input}"]);
    expect(JSON.parse(JSON.stringify(solver))).toEqual(solver);
  });

  it("reads a file as Windows editors save it", () => {
    const text = JSON.stringify({ solvers: [DECLARED] }, null, 2).replaceAll("\n", "\r\n");
    expect(loadExternalSolvers(BUILT_IN, writeConfig(`\ufeff${text}`))).toEqual(
      loadExternalSolvers(BUILT_IN, writeConfig([{}])),
    );
  });

  it("changes the version with the command or the script, but not with their folder", () => {
    const version = (script: string, ...flags: string[]) => {
      const folder = scratchFolder();
      writeFileSync(join(folder, "solve.sh"), script);
      return loadExternalSolvers(BUILT_IN, writeConfig([{ command: ["sh", "./solve.sh", ...flags] }], folder))[0]
        .version;
    };
    expect(version("a")).toMatch(/^1\+[0-9a-f]{8}$/);
    expect(version("a")).toBe(version("a"));
    expect(version("b")).not.toBe(version("a"));
    expect(version("a", "--fast")).not.toBe(version("a"));
  });

  it.each([
    [[{ command: "minisat {input}" }], /solvers\[0\]\.command: expected a list of arguments/],
    [[{ command: [] }], /must name the program/],
    [[{ command: ["x", "{inptu}"] }], /command\[1\]: unknown placeholder \{inptu\}/],
    [[{ command: ["x", "{option:weight}"] }], /command\[1\]: \{option:weight\} is not among/],
    [[{ command: ["{option:x}"], options: { x: { default: "sh" } } }], /cannot be part of the program's name/],
    [[{ options: { x: { default: 5, max: 4 } } }], /options\.x\.default: option "x" must be a number/],
    [[{ kind: "sokoban", command: ["x", "{proof}"] }], /no proofs for sokoban/],
    [[{ stats: { restarts: "restarts" } }], /stats\.restarts: the pattern needs a group/],
    [[{ name: "my solver" }], /name: a name is/],
    [[{ name: "cdcl" }], /"cdcl" is the name of a built-in sat solver/],
    [[{}, {}], /solvers\[1\]: .* declared twice/],
    [[{ kind: "chess" }], /unknown kind "chess"/],
    [[{ version: undefined }], /solvers\[0\]\.version/],
    [[{ comand: [] }], /"comand"/],
    [[{ explored: "(" }], /explored: Invalid regular expression/],
    [[{ answer: { format: "text", solution: "^.*$" } }], /answer\.solution: the pattern needs a group/],
    ['{\n"solvers": []\n,}', /line 3: not JSON/],
  ])("refuses %j", (content, message) => {
    expect(() => loadExternalSolvers(BUILT_IN, writeConfig(content))).toThrow(message);
  });

  it("names a file that is not there", () => {
    expect(() => loadExternalSolvers(BUILT_IN, join(scratchFolder(), "none.json"))).toThrow(/none\.json: ENOENT/);
  });

  it("tells whether the program is on this machine", () => {
    const solvers = loadExternalSolvers(BUILT_IN, writeConfig([{}, { name: "other", command: ["./missing"] }]));
    expect(solvers.map(isInstalled)).toEqual([true, false]);
  });
});

it("a solver file follows its changes, and keeps the last good declarations while it is broken", () => {
  const folder = scratchFolder();
  const file = new SolverFile(BUILT_IN, writeConfig([{}], folder));
  const names = () => file.read().map(({ name }) => name);
  writeConfig([{}, { name: "second" }], folder);
  expect(names()).toEqual(["mine", "second"]);
  writeConfig("{", folder);
  expect([names(), file.fault]).toEqual([["mine", "second"], expect.stringContaining("not JSON")]);
  writeConfig([{ name: "third" }], folder);
  expect([names(), file.fault]).toEqual([["third"], null]);
});
