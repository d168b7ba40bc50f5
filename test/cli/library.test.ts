// Uses the library from a folder outside the checkout, which has only what an installation has.
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { runInNewContext } from "node:vm";
import { afterAll, beforeAll, expect, test } from "vitest";
import { blocksOf } from "../support/manual.ts";

const manual = readFileSync("docs/library.md", "utf8");
const examples = blocksOf("library", "js");
const folder = mkdtempSync(join(tmpdir(), "solveyard-library-"));
const temporary = join(folder, "tmp");

beforeAll(() => {
  for (const name of ["package.json", "dist", "examples"])
    cpSync(name, join(folder, "node_modules/solveyard", name), { recursive: true });
  for (const name of readdirSync("node_modules"))
    if (!name.includes("solveyard")) symlinkSync(resolve("node_modules", name), join(folder, "node_modules", name));
  mkdirSync(temporary);
});
afterAll(() => rmSync(folder, { recursive: true }));

function run(code) {
  writeFileSync(join(folder, "main.mjs"), code);
  const env = { ...process.env, TMPDIR: temporary };
  return execFileSync(process.execPath, ["main.mjs"], { cwd: folder, env, encoding: "utf8" }).trim();
}

test("the manual's examples print what they say, and leave no file behind", () => {
  const program = examples.join("");
  const promised = [...program.matchAll(/console\.log.*; \/\/ (.*)/g)].map(([, output]) => output);
  expect(run(program).split("\n")).toEqual(promised);
  expect(readdirSync(temporary)).toEqual([]);
});

test("the manual names every export", () => {
  const names = run('console.log(Object.keys(await import("solveyard")).join())').split(",");
  expect(names.filter((name) => !manual.includes(`\`${name}`))).toEqual([]);
});

test("a browser's bundle runs the example of one puzzle", async () => {
  const { build } = await import("rolldown");
  const input = join(folder, "page.mjs");
  writeFileSync(input, examples.at(-1));
  const [{ code }] = (await build({ input, platform: "browser", write: false, output: { format: "cjs" } })).output;
  const printed = [];
  // This context has none of Node's modules or globals.
  runInNewContext(code, { console: { log: (line) => printed.push(line) }, performance, TextDecoder, TextEncoder });
  expect(printed).toEqual(["rR"]);
});

test("a user's kind is read, solved, graded and compared, and a wrong option is refused", () => {
  cpSync("test/kinds/lamps.mjs", join(folder, "kind.mjs"));
  writeFileSync(join(folder, "rows.txt"), "lamps: x.xx\n");
  const output = run(`import { compare, grade, read, solve } from "solveyard";
    const kinds = ["kind.mjs"];
    const rows = await read("rows.txt", { kinds });
    const results = await solve(rows);
    console.log(results[0].flips, (await grade(rows, results))[0].flips, (await compare(results, results, { kinds })).common);
    await solve(rows, { timeLimit: 1 }).catch((error) => console.log(error.reason));`);
  expect(output).toBe("3 3 1\ninvalid");
});

test("the types resolve", () => {
  writeFileSync(
    join(folder, "typed.mts"),
    `import { type Kind, read, solve } from "solveyard";
    const [result] = await solve(await read("levels"), { jobs: 2 });
    export const pushes: number | null = result.pushes;
    // @ts-expect-error
    result.status = "finished";
    // @ts-expect-error
    export const kind: Kind<string> = { name: "half" };`,
  );
  const flags = "--noEmit --strict --module nodenext --target es2023 --types node typed.mts".split(" ");
  const tsc = spawnSync(resolve("node_modules/.bin/tsc"), flags, { cwd: folder, encoding: "utf8" });
  expect([tsc.stdout, tsc.status]).toEqual(["", 0]);
});
