import { dirname } from "node:path";
import { gzipSync } from "node:zlib";
import { afterAll, expect, test } from "vitest";
import { jsonLines, solveyard } from "../support/command.ts";
import { Scratch } from "../support/scratch.ts";

const scratch = new Scratch();
afterAll(() => scratch.close());

const WEIGHTED = "3 -1 0\n2 1 0\n";
const SQUARE = "p cnf 2 4\n1 2 0\n1 -2 0\n-1 2 0\n-1 -2 0\n";

test.each([
  ["soft.wcnf", WEIGHTED, "MaxSAT"],
  ["task", "(define (problem one) (:domain sokoban))", "PDDL"],
  ["levels", Buffer.from("28b52ffd0458", "hex"), "zstd"],
  ["frame", Buffer.from("8005950400", "hex"), "pickle"],
  ["letter", "{\\rtf1\\ansi #####\\par}", "RTF"],
  ["sheet", Buffer.from("d0cf11e0a1b11ae10000", "hex"), "spreadsheet"],
])("%s is refused by its format's name", async (name, content, format) => {
  const { status, stderr } = await solveyard(["check", scratch.file(name, content)]);
  expect([status, stderr]).toEqual([2, expect.stringContaining(format)]);
  expect(stderr).not.toContain("--symbols");
});

test("a folder with no file that can be read is refused with the cause", async () => {
  const cut = gzipSync("#####\n#@$.#\n#####\n").subarray(0, 20);
  const { status, stderr } = await solveyard(["check", dirname(scratch.file("broken/levels.gz", cut))]);
  expect([status, stderr]).toEqual([2, expect.stringMatching(/^solveyard: cannot read .*: it is cut short\n$/)]);
});

test("a named notation outweighs a file's name, and must be one of the kind's", async () => {
  const args = ["check", scratch.file("soft.wcnf", WEIGHTED), "--json", "--notation", "dimacs"];
  expect(JSON.parse((await solveyard(args)).stdout)).toMatchObject({ kind: "sat", notation: "dimacs", valid: true });
  expect((await solveyard([...args, "--kind", "queens"])).stderr).toContain("for queens: sizes");
});

test.each([
  ['{"board": [1, 3, 0, 2]}', [], []],
  ["[1, 3, 0, 2]\n[2, 0, 3, 1]", [], []],
  ["[[12, 3, 4], [10, 2, 1]]", [], []],
  ["[1, 2, 3, 4, 5, 6, 7, 8, 0]", [], []],
  ["[1, 1, 1, 1, 1, 1, 4, 3, 2, 1, 1, 1, 1, 1, 1]", [], []],
  ["8,1,3\n4,0,2\n7,6,5", [], []],
  ["  11111\n111   1\n1 243 1\n1111111", [], []],
  ["[1, 2, 3, 4, 5, 6, 7, 8, 9]", [], Array(9).fill("sizes")],
  ["[4, 6]", [], ["sizes", "sizes"]],
  ['{"board": [3,1,1,3,3,1,1,3,3,2,2,3,3,4,4,3,4,0,0,4]}', [], ["types"]],
  ['{"board": [[2,1,1,3],[2,1,1,3],[4,5,5,6],[4,7,8,6],[9,0,0,10]]}', [], ["pieces"]],
  ['{"board": [[1,1,1,1,1],[1,4,3,2,1],[1,1,1,1,1]]}', ["--symbols", "wall=1,floor=0,player=4,box=3,goal=2"], ["sok"]],
])("the numbers %j with %j are valid puzzles in %j", async (text, flags, notations) => {
  const { stdout } = await solveyard(["check", "-", "--json", ...flags], { input: text });
  const valid = jsonLines(stdout).filter((entry) => entry.valid);
  expect(valid.map(({ notation }) => notation)).toEqual(notations);
});

test("a proof may be compressed", async () => {
  const args = ["verify", scratch.file("square.cnf", SQUARE), "--proof", scratch.file("proof", gzipSync("1 0\n0\n"))];
  expect((await solveyard(args)).status).toBe(0);
});

test.each([
  ["Here it is:\n```text\n1 3 0 2\n```\nDone.", 0],
  ["`1 3 0 2`", 0],
  ["```\n0 1 2 3\n```", 1],
  ["```\n1 3 0 2\n```\nor\n```\n0 1 2 3\n```", 1],
])("the answer %j in Markdown exits with %i", async (answer, status) => {
  expect((await solveyard(["verify", scratch.file("four", "4"), "--solution", answer])).status).toBe(status);
});
