// Runs `analyze`, `generate` and `shrink` as a user does.
import { afterAll, describe, expect, test } from "vitest";
import { jsonLines, solveyard } from "../support/command.ts";
import { Scratch } from "../support/scratch.ts";

const scratch = new Scratch();
afterAll(() => scratch.close());

const ROOM = "######\n#@ $.#\n#    #\n######\n";
const DEAD = "#######\n# $$ .#\n#@   .#\n#######\n";

async function rowsOf(args: string[], input = "") {
  const { status, stdout, stderr } = await solveyard([...args, "--json"], { input });
  expect([status, stderr]).toEqual([0, ""]);
  return jsonLines(stdout);
}

async function refusalOf(args: string[], input = "") {
  const { status, stderr } = await solveyard(args, { input });
  expect(status).toBe(2);
  return stderr;
}

describe("analyze", () => {
  test("squares are those of the board as the file draws it, and an invalid level costs only itself", async () => {
    const thick = (level) => `#########\n${level.replace(/^#/gm, "###")}`;
    const file = [ROOM, thick(ROOM), thick(DEAD), "#####\n#@$ #\n#####\n"].join("\n");
    const rows = await rowsOf(["analyze", "-", "--by", "moves", "--jobs", "2"], file);
    expect(rows).toMatchObject([
      { position: 1, status: "solved", distance: 2, best: ["r"], core: null },
      { position: 2, distance: 2, difficulty: rows[0].difficulty },
      { position: 3, status: "unsolvable", distance: null, best: [], spare: null, evidence: "checked" },
      { position: 4, status: "invalid", distance: null },
    ]);
    const squares = [rows[0].spare, rows[1].spare, rows[2].core].map((list) => list.join(" "));
    expect(squares).toEqual(["2,1 2,2 2,3 2,4", "3,3 3,4 3,5 3,6", "2,4 2,5"]);
  });

  test("--after plays moves first, and names one that is illegal", async () => {
    const rows = await rowsOf(["analyze", "-", "--after", "drrruLL", "--only", "2"], `${DEAD}\n${ROOM}`);
    expect(rows).toMatchObject([{ position: 2, status: "unsolvable", core: [[1, 1]] }]);
    const { status, stdout } = await solveyard(["analyze", "-", "--after", "ru"], { input: ROOM });
    expect([status, stdout]).toEqual([2, expect.stringMatching(/^invalid .*move 2 .* walks into a wall/)]);
  });

  test("--states lists nothing of a puzzle that is past a limit, and goes on to the next", async () => {
    const args = ["analyze", "-", "--states", "--by", "moves", "--state-limit", "10", "--json"];
    const { status, stdout, stderr } = await solveyard(args, { input: `${ROOM}\n######\n#@ $.#\n######\n` });
    expect([status, stderr]).toEqual([2, expect.stringContaining("puzzle 1: --state-limit was reached after 10")]);
    expect(jsonLines(stdout)).toEqual([
      { position: 2, puzzle: "######\n#@ $.#\n######\n", distance: 2, best: ["r"] },
      { position: 2, puzzle: "######\n# @$.#\n######\n", distance: 1, best: ["R"] },
      { position: 2, puzzle: "######\n#  @*#\n######\n", distance: 0, best: [] },
    ]);
  });

  test("a kind without moves says so, and so does one without the measure", async () => {
    expect(await refusalOf(["analyze", "-"], "8\n")).toContain("N-Queens puzzles cannot be analysed");
    expect(await refusalOf(["analyze", "-", "--by", "steps"], ROOM)).toContain('no measure "steps"');
  });
});

describe("generate", () => {
  test.each([
    ["sokoban", "moves", ["--option", "width=8", "--option", "height=7", "--option", "boxes=2"]],
    ["klotski", "steps", []],
  ])("%s has the optimum, hash and shape that it says, whatever the number of jobs", async (kind, by, options) => {
    const args = ["generate", kind, "--count", "12", "--by", by, "--length", "20..30", ...options];
    const made = await rowsOf([...args, "--jobs", "2"]);
    const { stdout: file } = await solveyard([...args, "--jobs", "1"]);
    const solved = await rowsOf(["solve", "-", "--solver", `optimal-${by}`, "--jobs", "1"], file);
    const facts = (rows, names) => rows.map((row) => names.map((name) => row[name]));
    expect(facts(solved, ["title", "hash", "optimal", by])).toEqual(facts(made, ["title", "hash", "optimal", by]));
    expect(facts(await rowsOf(["check", "-"], file), ["shape"])).toEqual(facts(made, ["shape"]));
    expect(made.filter((row) => row[by] >= 20 && row[by] <= 30)).toHaveLength(12);
    const others = await rowsOf([...args, "--jobs", "1", "--exclude", "-"], file);
    expect(new Set([...made, ...others].map(({ shape }) => shape)).size).toBe(24);
  });

  test("it goes on past a long run of excluded puzzles, which the same seed made", async () => {
    const args = "generate sokoban --by moves --jobs 1 --option width=7 --option height=7 --option boxes=1".split(" ");
    const { stdout: file } = await solveyard([...args, "--count", "6000"]);
    expect(await rowsOf([...args, "--count", "1", "--exclude", "-"], file)).toHaveLength(1);
  });

  test("a range that cannot be met ends with a message", async () => {
    const args = "generate sokoban --count 1 --jobs 1 --option width=5 --option height=5 --option boxes=1".split(" ");
    expect(await refusalOf([...args, "--length", "90.."])).toMatch(
      /made 0 of 1 puzzle: .* no closer .* than \d pushes/,
    );
  });

  test.each([
    [["sat"], "SAT has no generator"],
    [["sokoban", "--option", "box=1"], "this generator's options: width, height, boxes"],
    [["sokoban", "--option", "boxes=32"], "room for at most 31 boxes"],
    [["sokoban", "--length", "9..3"], "ends before it starts"],
  ])("%j is refused", async (args, message) => {
    expect(await refusalOf(["generate", ...args, "--count", "1"])).toContain(message);
  });
});

describe("shrink", () => {
  const TEXT = { format: "text", solution: "^solution: (.*)$", unsolvable: "^none$", gaveUp: "^pass$" };

  /** Shrinks under a shell script that has the puzzle's file as $0. */
  function argsFor(kind: string, script: string, answer: object = TEXT): string[] {
    const solvers = [{ name: "mine", kind, version: "1", command: ["sh", "-c", script, "{input}"], answer }];
    return ["shrink", "-", "--solver", "mine", "--solvers", scratch.file("solvers.json", JSON.stringify({ solvers }))];
  }

  test("a crash stays that crash, and does not slip into another", async () => {
    const script = `grep -q '[$][$]' $0 && { cat $0 >&2; exit 7; }; [ $(wc -l < $0) -lt 5 ] && exit 9; echo pass`;
    const large = "#########\n#  .  . #\n# $ $$  #\n#  # $ .#\n#@  .   #\n#########\n";
    const [shrunk] = await rowsOf(argsFor("sokoban", script), `${"#####\n#@$.#\n#   #\n#   #\n#####\n"}\n${large}`);
    expect(shrunk).toMatchObject({ position: 2, facts: { boxes: 2, goals: 2 } });
    expect(shrunk.facts.floor).toBeLessThan(10);
    expect([shrunk.puzzle, shrunk.fault]).toEqual([expect.stringContaining("$$"), expect.stringContaining("status 7")]);
  });

  test("a refuted UNSAT comes down to the clause that causes it", async () => {
    const script = `grep -qE -- '-[0-9]+ -[0-9]+' $0 && echo 's UNSATISFIABLE' || echo 's UNKNOWN'`;
    const formula = "p cnf 6 5\n1 2 3 0\n-1 4 0\n2 -5 -6 0\n3 -4 5 0\n6 1 0\n";
    const { stdout, stderr } = await solveyard(argsFor("sat", script, { format: "dimacs" }), { input: formula });
    expect([stdout, stderr]).toEqual(["p cnf 2 1\n-1 -2 0\n", expect.stringContaining("the checker found one")]);
  });

  test.each([
    ["BAAC\nBAAC\nDEEF\nDGHF\nI..J\n", "2,1:U", { pieces: 2 }],
    ["#######\n#a*b  #\n# c   #\n#   d.#\n#######\n", "1,2:L", { pieces: 2, width: 5, height: 4 }],
  ])("a Klotski answer that is rejected keeps its reason, on a board that can be read", async (board, move, facts) => {
    const [shrunk] = await rowsOf(argsFor("klotski", `echo 'solution: ${move}'`), board);
    expect(shrunk.fault).toContain("runs into the piece");
    expect(await rowsOf(["check", "-"], shrunk.puzzle)).toMatchObject([{ kind: "klotski", valid: true, facts }]);
  });

  test("a sound solver leaves nothing to shrink, and a kind without edits says so", async () => {
    expect(await refusalOf(["shrink", "-", "--solver", "bfs"], ROOM)).toContain("nothing to shrink");
    expect(await refusalOf(["shrink", "-"], "8\n")).toContain("cannot be shrunk");
  });
});
