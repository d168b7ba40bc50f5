// `improve` on this machine: what it writes, where, and above all what it leaves as it was.
import { spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import iconv from "iconv-lite";
import { afterAll, describe, expect, it } from "vitest";
import { jsonLines, solveyard } from "../support/command.ts";
import { Scratch } from "../support/scratch.ts";

const scratch = new Scratch();
afterAll(() => scratch.close());

const board = (pushes) => `${"#".repeat(pushes + 4)}\n#@$${" ".repeat(pushes - 1)}.#\n${"#".repeat(pushes + 4)}\n`;
const added = (moves, solver = "auto") => `\nSolution\n${moves}\nSolver: ${solver}\n`;
const SLC = `<SokobanLevels><Title>Sheds</Title><Description>Small\nand dry</Description>
<LevelCollection Copyright="The set's owner"><Level Id="One" Copyright="Its maker"><L>#####</L><L>#@$.#</L><L>#####</L></Level>
<Level Id="Two"><L>######</L><L>#@$ .#</L><L>######</L></Level></LevelCollection></SokobanLevels>`;
const JSON_PACK = JSON.stringify({
  title: "Sheds",
  levels: [
    { title: "One", puzzle: board(1), author: "Its maker" },
    { title: "Two", puzzle: board(2), copyright: "The set's owner" },
  ],
  description: "Small",
});

let folders = 0;
function folderOf(files) {
  const folder = `${scratch.file(`place-${folders++}`, "")}.d`;
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(join(folder, name, ".."), { recursive: true });
    fs.writeFileSync(join(folder, name), content);
  }
  return folder;
}
const improve = (...args) => solveyard(["improve", ...args, "--jobs", "1"]);
const text = (...path) => fs.readFileSync(join(...path), "utf8");
const contentOf = (folder) =>
  Object.fromEntries(
    fs
      .readdirSync(folder, { recursive: true })
      .filter((name) => fs.statSync(join(folder, name)).isFile())
      .map((name) => [name, fs.readFileSync(join(folder, name))]),
  );

describe("a file that is written back", () => {
  const as =
    (encoding, end = "\n", mark = "") =>
    (lines) =>
      iconv.encode(mark + lines.replaceAll("\n", end), encoding);
  const mixed = (lines) => Buffer.concat([Buffer.from("Caf\xe9\n", "latin1"), Buffer.from(lines)]);
  const SAVED = {
    "cyrillic.sok": ["Маленький склад у реки", as("windows-1251", "\r\n")],
    "japanese.sok": ["小さな倉庫の表", as("shift_jis")],
    "chinese.sok": ["河邊的小倉庫", as("big5", "\r")],
    "marked.sok": ["Grüße\u00a0\fdaheim", as("utf-8", "\r\n", "\ufeff")],
    "little.sok": ["上\u0a0d\u0d00", as("utf-16le", "\r\n", "\ufeff")],
    "big.sok": ["上\u0a0d\u0d00", as("utf-16be", "\n", "\ufeff")],
    "mixed.sok": ["Grüße", mixed],
  };

  it("keeps every byte and gains only solutions, and a second pass changes nothing", async () => {
    const files = (first, second) =>
      Object.fromEntries(
        Object.entries(SAVED).map(([name, [words, encode]]) => [
          name,
          encode(`${words}\n\nOne\n${board(1)}Author: ${words}\n${first}\nTwo\n${board(2).trimEnd()}${second}`),
        ]),
      );
    const folder = folderOf(files("", ""));
    expect(await improve(folder, "--output", folder)).toMatchObject({ status: 0, stdout: "" });
    const expected = files(added("R"), `\n${added("RR")}\n`);
    expect(contentOf(folder)).toEqual(expected);
    expect((await improve(folder, "--output", folder)).stderr).not.toContain("Wrote");
    expect(contentOf(folder)).toEqual(expected);
  });

  it("stays the same file, with its mode and its links", async () => {
    const folder = folderOf({ real: board(2) });
    const [real, hard, soft] = ["real", "hard", "soft"].map((name) => join(folder, name));
    fs.chmodSync(real, 0o600);
    fs.linkSync(real, hard);
    fs.symlinkSync(real, soft);
    const { ino, mode, uid } = fs.statSync(real);
    await improve(soft, "--output", soft);
    expect(fs.statSync(real)).toMatchObject({ ino, mode, uid });
    expect(fs.lstatSync(soft).isSymbolicLink()).toBe(true);
    expect(text(hard)).toBe(`${board(2)}${added("RR")}\n`);
  });
});

it.each([
  ["board.txt", "BAAC\nBAAC\nD..F\nD..F\nI..J\n", "jsonl", '"status":"solved"'],
  ["set.slc", SLC, "sok", "Copyright: Its maker"],
  ["set.json", JSON_PACK, "sok", "Author: Its maker"],
  ["set.sok.gz", gzipSync(board(2)), "sok", "RR"],
])("leaves %s alone, and writes beside it", async (name, content, format, words) => {
  const folder = folderOf({ [name]: content });
  const file = join(folder, name);
  const { status, stderr } = await improve(file, "--output", file);
  expect([status, stderr]).toEqual([0, expect.stringContaining(`left alone; the results are in ${file}.improved.`)]);
  expect(fs.readFileSync(file)).toEqual(Buffer.from(content));
  expect(text(`${file}.improved.${format}`)).toContain(words);
  const first = contentOf(folder);
  await improve(folder, "--output", folder);
  expect(contentOf(folder)).toEqual(first);
});

it("knows its input through a pipe too", async () => {
  const file = scratch.file("piped.slc", SLC);
  await solveyard(["improve", "-", "--output", file], { input: SLC });
  expect([text(file), text(`${file}.improved.sok`)]).toEqual([SLC, expect.stringContaining("RR")]);
});

describe("a folder", () => {
  const FILES = { "a.sok": board(1), "deep/b.sok": `${board(2)}\n${board(3)}` };

  it.each([
    ["best", ["best/a.sok", "best/deep/b.sok"]],
    ["best.sok", ["best.sok"]],
  ])("never reads its own output %s", async (output, names) => {
    const folder = folderOf(FILES);
    await improve(folder, "--output", join(folder, output));
    const first = contentOf(folder);
    expect(Object.keys(first).sort()).toEqual([...Object.keys(FILES), ...names].sort());
    expect((await improve(folder, "--output", join(folder, output))).stderr).toContain("3 of 3 puzzles solved");
    expect(contentOf(folder)).toEqual(first);
  });

  it("does not let its output replace one of its files", async () => {
    const folder = folderOf(FILES);
    const before = contentOf(folder);
    expect(await improve(folder, "--output", join(folder, "a.sok"))).toMatchObject({ status: 2 });
    expect(contentOf(folder)).toEqual(before);
  });
});

it("ends with what the author must act on, by title", async () => {
  const levels = [
    `Long\n${board(2)}Solution\nRlrR\n`,
    `Wrong\n${board(3)}Solution\nRR\n`,
    "Dead\n#####\n#$ @#\n#  .#\n#####\n",
    "Empty\n#####\n# $.#\n#####\n",
  ];
  const { stdout, stderr } = await improve(scratch.file("mine.sok", levels.join("\n")));
  expect(stdout).toContain(`RlrR\n${added("RR", "optimize")}`);
  for (const words of [
    /Shortened \(1\):\n.*"Long": 2 to 2 pushes, 4 to 2 moves/,
    /Unsolvable \(1\):\n.*"Dead": \w+ \w+/,
    /Invalid \(1\):\n.*"Empty": .*player/,
    /fail \(1\):\n.*"Wrong", line 13: /,
    /0 pushes saved.*2 moves saved/,
  ])
    expect(stderr).toMatch(words);
});

describe("while it runs", () => {
  /** Does something once the first pass is over. The second one would take a minute over the open room. */
  async function during(act) {
    const room = ["#".repeat(24), `#@${" ".repeat(21)}#`];
    for (let row = 0; row < 4; row++) room.push(`#  $ $ $ $     . . . . #`, `#${" ".repeat(22)}#`);
    const file = join(folderOf({ "a.sok": `${board(2)}\n${room.join("\n")}\n${room[0]}\n` }), "a.sok");
    const before = text(file);
    const args = ["improve", file, "--output", file, "--by", "moves", "--time-limit", "60", "--jobs", "1"];
    const child = spawn(process.execPath, [join(import.meta.dirname, "../../dist/solveyard.js"), ...args]);
    let stderr = "";
    child.stderr.on("data", (chunk) => {
      stderr += chunk;
    });
    await once(child.stderr, "data");
    act(file);
    child.kill("SIGINT");
    const [status] = await once(child, "close");
    return { file, before, status, stderr };
  }
  const validIn = async (file) =>
    jsonLines((await solveyard(["verify", file, "--json"])).stdout).map((one) => one.valid);

  it("Ctrl-C loses nothing", async () => {
    const { file, status } = await during(() => {});
    expect([status, await validIn(file)]).toEqual([130, [true, true]]);
  });

  it("a file that changes is left alone", async () => {
    const { file, before, stderr } = await during((path) => fs.appendFileSync(path, `\n${board(5)}`));
    expect(text(file)).toBe(`${before}\n${board(5)}`);
    expect(stderr).toContain("has changed since it was read");
    expect(await validIn(`${file}.improved.sok`)).toEqual([true, true]);
  });
});

it.each([
  [
    "SOK",
    `Collection: Sheds\nSmall\n\nOne\n${board(1)}Author: Its maker\n\nTwo\n${board(2)}Copyright: The set's owner\n`,
  ],
  ["SLC", SLC],
  ["JSON", JSON_PACK],
])("keeps the credits of a level that is taken out of %s", async (_, input) => {
  const { stdout } = await solveyard(["solve", "-", "--only", "2", "--format", "sok"], { input });
  expect(stdout).toMatch(
    /^Collection: Sheds\n.*Small\n[^#]*\n######\n[^T]*Title: Two\n.*\nCopyright: The set's owner\n/,
  );
  expect(stdout).not.toContain("Its maker");
});

it("leaves an input with text of its own alone when it is named as the output of several", async () => {
  const mine = `; My notes\n${board(1)}`;
  const folder = folderOf({ "a.sok": mine, "b.sok": `${board(1)}\n${board(2)}` });
  const { stderr } = await improve(join(folder, "a.sok"), join(folder, "b.sok"), "--output", join(folder, "a.sok"));
  expect(stderr).toContain("has text of its own");
  expect(text(folder, "a.sok")).toBe(mine);
  expect(text(folder, "a.sok.improved.sok")).toContain(added("RR"));
});
