// `compare` and `report` on files of results, with no server anywhere.
import { readFileSync } from "node:fs";
import { type ComparedPuzzle, Report, type Result } from "@solveyard/contracts";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { jsonLines, solveyard } from "../support/command.ts";
import { Scratch } from "../support/scratch.ts";
import { CORRIDORS, NO_PLAYER } from "./fixtures.ts";

const scratch = new Scratch();
afterAll(() => scratch.close());

/** Each box goes straight to its goal, which `auto` sees at once, while `bfs` tries every order of pushes. */
function openRoom(width: number): string {
  const row = (text: string) => `#${text.padEnd(width)}#\n`;
  const wall = `${"#".repeat(width + 2)}\n`;
  return `; room ${width}\n\n${wall}${row("@")}${row(" $  .").repeat(3)}${row("")}${wall}\n`;
}

const rooms = scratch.file("rooms.xsb", Array.from({ length: 16 }, (_, at) => openRoom(12 + at)).join(""));
const corridors = scratch.file("corridors.xsb", NO_PLAYER + CORRIDORS);

async function solved(...args: string[]): Promise<string> {
  const { stdout, stderr } = await solveyard(["solve", ...args, "--jobs", "1", "--json"]);
  if (stdout === "") throw new Error(stderr);
  return scratch.file("results.jsonl", stdout);
}

async function gate(base: string, head: string) {
  const { status, stdout, stderr } = await solveyard(["compare", base, head, "--fail-on-regression", "--json"]);
  return stdout === "" ? expect.unreachable(stderr) : { status, ...JSON.parse(stdout) };
}

function declared(kind: string, script: string, answer: object): string[] {
  const solvers = [{ name: "mine", kind, version: "1", command: ["sh", "-c", script], answer }];
  return ["--solvers", scratch.file("solvers.json", JSON.stringify({ solvers })), "--solver", "mine"];
}

describe("runs that differ are not called the same", () => {
  it("when every puzzle flips at a limit of 5 ms", async () => {
    const [auto, bfs] = [
      await solved(rooms, "--time-limit", "5ms"),
      await solved(rooms, "--time-limit", "5ms", "--solver", "bfs"),
    ];
    const comparison = await gate(auto, bfs);
    expect(comparison).toMatchObject({ status: 1, verdict: "worse", gained: 0 });
    expect(comparison.reasons[0]).toMatch(/head \(bfs\) lost \d+ puzzles.*base \(auto\)/);
  });

  it("when one is many times faster, in a run of well under a second", async () => {
    const boards = scratch.file("boards.txt", "3000..3009\n");
    const slow = await solved(boards, "--solver", "min-conflicts", "--option", "construction=random");
    const comparison = await gate(slow, await solved(boards));
    expect(comparison).toMatchObject({ status: 0, verdict: "better", gained: 0 });
    expect(comparison.reasons[0]).toContain("CPU time: the head (auto) takes 0.");
  });

  it("when their memory limits differ", async () => {
    const comparison = await gate(await solved(corridors), await solved(corridors, "--memory-limit", "64MB"));
    expect(comparison.notes).toEqual(["Settings differ: memory limit (MB) 2048 → 64."]);
  });
});

describe("an external solver", () => {
  const formula = scratch.file("one.cnf", "p cnf 1 1\n1 0\n");
  const sat = (script: string) =>
    solved(formula, "--time-limit", "100ms", ...declared("sat", script, { format: "dimacs" }));
  let answers: string;
  beforeAll(async () => {
    answers = await sat("echo 's SATISFIABLE'; echo 'v 1 0'");
  });

  it("that stops at its own limit has lost the puzzle, and the comparison is complete", async () => {
    expect(await gate(answers, await sat("echo 'c UNKNOWN'"))).toMatchObject({ verdict: "worse", lost: 1 });
  });

  it("that the backstop ends was not measured", async () => {
    expect(await gate(answers, await sat("sleep 60"))).toMatchObject({
      verdict: "incomplete",
      lost: 0,
      reasons: [expect.stringContaining("not measured on 1 puzzle")],
    });
  });
});

describe("files of results", () => {
  let [whole, starved] = ["", ""];
  beforeAll(async () => {
    whole = await solved(corridors, "--solver", "bfs", "--repeats", "2");
    starved = await solved(corridors, "--solver", "bfs", "--state-limit", "15");
  });

  /** As the first release wrote it: with no settings, and none of the later fields. */
  function inFirstFormat(file: string): string {
    const results = jsonLines<Result>(readFileSync(file, "utf8")).map((result) => {
      const later = [
        "seed",
        "options",
        "timeLimitMs",
        "memoryLimitMb",
        "stateLimit",
        "backstop",
        "proofChecked",
        "hasLog",
      ];
      return JSON.stringify(result, (name, value) =>
        [...later, "reason", "failedAt"].includes(name) ? undefined : value,
      );
    });
    return scratch.file("old.jsonl", results.join("\n"));
  }

  it("list each lost puzzle with its file and position", async () => {
    const { stdout } = await solveyard(["compare", whole, starved, "--list", "lost", "--json"]);
    expect(jsonLines<ComparedPuzzle>(stdout)).toMatchObject([
      { file: corridors, title: "corridor 30", base: { position: 4, pushes: 30 }, head: { limit: "states" } },
    ]);
  });

  it("compare and rank without their settings, and as PowerShell saves them", async () => {
    const old = inFirstFormat(starved);
    const text = readFileSync(inFirstFormat(whole), "utf8").replaceAll("\n", "\r\n");
    const utf16 = scratch.file("wide.jsonl", Buffer.from(`\ufeff${text}`, "utf16le"));
    expect(await gate(utf16, old)).toMatchObject({ status: 1, verdict: "worse", common: 3, lost: 1 });
    const { stdout } = await solveyard(["report", old, utf16, "--json"]);
    expect(Report.parse(JSON.parse(stdout)).rows).toMatchObject([
      { runIds: [utf16], answered: 3, unique: 1 },
      { runIds: [old], answered: 2, par2: null },
    ]);
  });

  it.each([
    ["holds no result", () => "\n"],
    ["line 4 of", () => readFileSync(starved, "utf8").slice(0, -20)],
    ['its "file" is missing', () => '{"id": "1"}'],
    ["has another stateLimit", () => readFileSync(starved, "utf8") + readFileSync(whole, "utf8")],
  ])("are refused with the words %j", async (words, content) => {
    const ending = await solveyard(["compare", whole, scratch.file("bad.jsonl", content())]);
    expect(ending).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(words) });
  });
});
