// The grader of a training loop: on a pipe, over HTTP, and from the manual's Python.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { streamedValues } from "@solveyard/intake/stream";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { COMMAND, jsonLines, solveyard } from "../support/command.ts";
import { blocksOf, shell } from "../support/manual.ts";
import { type Platform, startPlatform } from "../support/platform.ts";
import { Scratch } from "../support/scratch.ts";

const scratch = new Scratch();
afterAll(() => scratch.close());

const ROOM = "######\n#@ $.#\n#    #\n######\n";
const row = (solution, puzzle = ROOM) => `${JSON.stringify({ puzzle, solution })}\n`;
const MIXED = `${row("<answer>down</answer>")}${row("drrruLL")}{"puzzle":\n${row("UNSAT", "p cnf 1 2\n1 0\n-1 0\n")}${row("r", "no board")}`;
const GRADES = [
  { line: 1, reason: "unfinished", remaining: 1, deadAt: null, reached: "######\n#  $.#\n#@   #\n######\n" },
  { line: 2, reason: "unfinished", remaining: null, deadAt: 7, puzzle: expect.stringContaining("#@ $.#") },
  { line: 3, reason: "syntax", remaining: null, deadAt: null, reached: null },
  { line: 4, kind: "sat", valid: true, status: "unsolvable", evidence: "checked" },
  { line: 5, reason: "no-puzzle", remaining: null },
];

describe("on a pipe", () => {
  const started = (...files) => spawn(process.execPath, [COMMAND, "verify", ...files, "--answers", "-", "--json"]);

  it.each([
    ["bring their puzzles", () => started(), { puzzle: ROOM }],
    ["name their puzzles", () => started(scratch.file("room.xsb", ROOM)), { position: 1 }],
  ])("each grade comes before the next row, where rows %s", async (_, start, name) => {
    const child = start();
    const grades = streamedValues(child.stdout)[Symbol.asyncIterator]();
    for (const [solution, reason] of [
      [undefined, "syntax"],
      ["rR", null],
      ["u", "wall"],
    ]) {
      child.stdin.write(`${JSON.stringify({ ...name, solution })}\r\n`);
      expect((await grades.next()).value).toMatchObject({ reason });
    }
    child.stdin.end();
    expect(await once(child, "exit")).toEqual([1, null]);
  });

  it("a program may write all its rows before it reads a grade", async () => {
    const child = started();
    await once(child.stdin.end(row("rR").repeat(20_000)), "finish");
    let valid = 0;
    for await (const grade of streamedValues(child.stdout)) valid += grade.valid;
    expect(valid).toBe(20_000);
  });

  it("a bad row costs only itself, and rows may be of any kind", async () => {
    const flags = ["--lenient", "--analyze", "--with-puzzle", "--json"];
    const { stdout } = await solveyard(["verify", "--answers", "-", ...flags], { input: MIXED });
    expect(jsonLines(stdout)).toMatchObject(GRADES);
  });

  it("the manual's reward function runs", async () => {
    const [code] = blocksOf("training-sets", "python", "A reward function");
    const replies = ["So: <answer>right, right</answer>", "<answer>right</answer>", "down", "drrruLL", "I give up"];
    const calls = `print([reward(${JSON.stringify(ROOM)}, reply) for reply in ${JSON.stringify(replies)}])`;
    const { output } = await shell(scratch, `python3 "${scratch.file("reward.py", code + calls)}" 2>/dev/null`);
    expect(JSON.parse(output)).toEqual([1, 0.25, 0.125, 0, 0]);
  });
});

describe("on a server", () => {
  let platform: Platform;
  beforeAll(async () => {
    platform = await startPlatform(scratch, { way: "embedded", env: { SOLVEYARD_MAX_GRADING_MS: "10000" } });
  });
  const post = (search, body) => platform.api.fetch(`/grades?${search}`, { method: "POST", body });
  const graded = async (search, body) => jsonLines(await (await post(search, body)).text());

  it("rows get the same grades, and nothing is stored", async () => {
    const grades = await graded("lenient=true&analyze=true&puzzle=true", MIXED);
    expect(grades).toMatchObject(GRADES);
    expect(await graded("analyze=true&by=moves&actions=1=r,2=d", row("2"))).toMatchObject([{ remaining: 3 }]);
    expect((await platform.api.get("/collections")).items).toEqual([]);
  });

  it.each([
    ["by=steps", row("r"), "no measure"],
    ["actions=up", row("r"), "not a number with one move"],
    ["maxMoves=2000000", row("r"), "maxMoves"],
    ["", "", "found no answer"],
  ])("refuses ?%s", async (search, body, words) => {
    const response = await post(search, body);
    expect([response.status, await response.text()]).toEqual([400, expect.stringContaining(words)]);
  });

  it("cuts off run lengths, and a request that takes too long, and serves others meanwhile", async () => {
    const endless = row("24999999(du)");
    expect(await graded("lenient=true", endless)).toMatchObject([{ reason: "too-long", failedAt: 100_001 }]);
    let isOver = false;
    const slow = post("maxMoves=1000000", endless.repeat(20_000)).finally(() => (isOver = true));
    expect([await graded("", row("rR")), isOver]).toMatchObject([[{ valid: true }], false]);
    const response = await slow;
    expect([response.status, await response.text()]).toEqual([413, expect.stringContaining("MAX_GRADING_MS")]);
  });

  it("an import takes the same rules", async () => {
    const { id } = await platform.api.upload(ROOM);
    const flags = ["--collection", id, "--solver", "m", "--lenient", "--actions", "0=u,1=r", "--max-moves", "3"];
    const input = "position,solution\n1,011\n1,0011\n";
    const run = JSON.parse((await platform.command(["import", "-", ...flags, "--json"], { input })).stdout);
    expect(await platform.api.results(run)).toMatchObject([
      { status: "solved", solution: "rR", stats: { answer: "011", skipped: 1 } },
      { status: "rejected", reason: "too-long", solution: "r" },
    ]);
  });
});
