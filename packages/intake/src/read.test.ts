import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { Refusal, readLimits } from "@solveyard/contracts";
import fc from "fast-check";
import { zipSync } from "fflate";
import { afterAll, describe, expect, test } from "vitest";
import { CORNERED, fileOf, NO_PLAYER, ONE_PUSH } from "../../../test/support/levels.ts";
import { Scratch } from "../../../test/support/scratch.ts";
import { DuplicateFinder, openCollection, Spool, sourcesAt } from "./index.ts";

const scratch = new Scratch();
afterAll(() => scratch.close());

function zip(files) {
  return zipSync(Object.fromEntries(Object.entries(files).map(([name, content]) => [name, Buffer.from(content)])));
}

/** Reads a folder of these files; or with `only`, that one file. */
async function read(files, { only = "", kind = undefined, env = {} } = {}) {
  const folder = scratch.folder(files);
  const sources = sourcesAt(join(folder, only)).map((file) => ({ ...file, name: file.path.slice(folder.length + 1) }));
  const [limits, warnings] = [readLimits(env), []];
  const spool = new Spool(limits, scratch.folder());
  const opened = await openCollection(sources, { kind, limits, spool, warn: (text) => warnings.push(text) });
  return { kind: opened.kind.name, entries: [...opened.entries], warnings };
}

const readOne = (content, options = {}) => read({ input: content }, { only: "input", ...options });

test("a folder is read in natural order, without litter, and with a warning for what holds no puzzle", async () => {
  const files = { l10: ONE_PUSH, l2: fileOf(NO_PLAYER, CORNERED), ".git/x": ONE_PUSH, notes: "Have fun." };
  const { entries, warnings } = await read(files);
  expect(entries.map(({ file, index, position, message }) => [file, index, position, message])).toEqual([
    ["l2", 1, 1, expect.stringMatching(/line 1\b.*player/)],
    ["l2", 2, 2, null],
    ["l10", 1, 3, null],
  ]);
  expect(warnings).toEqual(["notes holds no puzzle; it is skipped"]);
});

test("packing does not change a puzzle", async () => {
  const archive = zip({ "a.gz": gzipSync(ONE_PUSH), "b.zip": zip({ c: ONE_PUSH }), "__MACOSX/a": ONE_PUSH });
  const [{ hash }] = (await readOne(ONE_PUSH)).entries;
  expect((await readOne(archive)).entries).toMatchObject([
    { file: "input/a.gz", hash },
    { file: "input/b.zip/c", hash },
  ]);
});

test("a damaged member costs that member alone", async () => {
  const { entries, warnings } = await readOne(zip({ "a.gz": gzipSync(ONE_PUSH).subarray(0, 20), b: CORNERED }));
  expect(entries).toMatchObject([{ file: "input/b" }]);
  expect(warnings).toEqual([expect.stringContaining("cannot read input/a.gz")]);
});

test.each([
  ["sokoban", ONE_PUSH],
  ["klotski", "3113\n3113\n3223\n3443\n4004\n"],
  ["queens", "8\n12\n"],
  ["sat", "p cnf 1 1\n1 0\n"],
])("the kind %s comes from the content", async (kind, content) => {
  expect((await readOne(content)).kind).toBe(kind);
});

test("a kind that is asked for settles a doubt", async () => {
  const { entries } = await readOne("3113\n3113\n3223\n3443\n4004\n", { kind: "queens" });
  expect(entries).toHaveLength(5);
});

test("a mix of kinds is refused, naming the files", async () => {
  await expect(read({ a: ONE_PUSH, b: "p cnf 1 1\n1 0\n" })).rejects.toThrow("sokoban in a; sat in b");
});

describe("a refusal names its cause:", () => {
  const nested = (depth) => (depth === 0 ? ONE_PUSH : gzipSync(nested(depth - 1)));
  const large = ONE_PUSH + "\n".repeat(2 ** 20);
  test.each([
    ["found no puzzle in input", "", {}],
    ["is a 7z file", Buffer.from("7z\xbc\xaf\x27\x1c", "latin1"), {}],
    ["SOLVEYARD_MAX_UPLOAD_MB", large, { SOLVEYARD_MAX_UPLOAD_MB: "1" }],
    ["SOLVEYARD_MAX_UPLOAD_MB", gzipSync(large), { SOLVEYARD_MAX_UPLOAD_MB: "1" }],
    ["SOLVEYARD_MAX_UPLOAD_MB", zip({ large }), { SOLVEYARD_MAX_UPLOAD_MB: "1" }],
    ["SOLVEYARD_MAX_FILES", zip({ a: ONE_PUSH, b: ONE_PUSH }), { SOLVEYARD_MAX_FILES: "1" }],
    ["SOLVEYARD_MAX_PUZZLES", fileOf(ONE_PUSH, ONE_PUSH), { SOLVEYARD_MAX_PUZZLES: "1" }],
    ["limit of 4 times", nested(5), {}],
  ])("%s (%#)", async (cause, content, env) => {
    await expect(readOne(content, { env })).rejects.toThrow(cause);
  });
});

test("any damage to an archive gives puzzles or a refusal", async () => {
  const archives = [zip({ a: ONE_PUSH, "b.gz": gzipSync(CORNERED) }), gzipSync(fileOf(ONE_PUSH, CORNERED))];
  const damage = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 3 });
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...archives), damage, async (archive, changes) => {
      const bytes = Uint8Array.from(archive);
      for (const [at, byte] of changes) bytes[at % bytes.length] = byte;
      const outcome = await readOne(bytes).catch((error) => error);
      expect(outcome instanceof Refusal || outcome.entries.length > 0).toBe(true);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test("a damaged member of a zip never passes for another puzzle", async () => {
  const stored = Buffer.from(
    zipSync({ a: Buffer.from("######\n#@ $.#\n######\n"), b: Buffer.from(CORNERED) }, { level: 0 }),
  );
  stored.write(" @", stored.indexOf("@ "));
  const { entries, warnings } = await readOne(stored);
  expect(entries).toMatchObject([{ file: "input/b" }]);
  expect(warnings).toEqual([expect.stringMatching(/input\/a.*damaged/)]);
});

test("duplicates are found as a Map finds them, while the table grows", () => {
  const finder = new DuplicateFinder();
  const firsts = new Map();
  for (let position = 1; position <= 5000; position++) {
    const hash = `v1:${((position * position) % 3001).toString(16).padStart(8, "0").repeat(8)}`;
    expect(finder.firstOf(hash, position)).toBe(firsts.get(hash) ?? null);
    if (!firsts.has(hash)) firsts.set(hash, position);
  }
});
