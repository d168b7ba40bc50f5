import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { BUILT_IN } from "@solveyard/built-in-kinds";
import { Refusal, readLimits } from "@solveyard/contracts";
import { DuplicateFinder, openCollection, Spool, sourcesAt } from "@solveyard/intake";
import fc from "fast-check";
import { zipSync } from "fflate";
import { pack } from "tar-stream";
import { afterAll, describe, expect, test } from "vitest";
import { CORNERED, fileOf, NO_PLAYER, ONE_PUSH } from "../support/levels.ts";
import { Scratch } from "../support/scratch.ts";

const scratch = new Scratch();
afterAll(() => scratch.close());

function zip(files) {
  return zipSync(Object.fromEntries(Object.entries(files).map(([name, content]) => [name, Buffer.from(content)])));
}

/** Reads a folder of these files; or with `only`, that one file. */
async function read(files, { only = "", env = {}, ...options } = {}) {
  const folder = scratch.folder(files);
  const sources = sourcesAt(join(folder, only)).map((file) => ({ ...file, name: file.path.slice(folder.length + 1) }));
  const [limits, warnings] = [readLimits(env), []];
  const spool = new Spool(limits, scratch.folder());
  const opened = await openCollection(sources, {
    ...options,
    registry: BUILT_IN,
    limits,
    spool,
    warn: (text) => warnings.push(text),
  });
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
  expect(warnings).toEqual([expect.stringContaining("cannot read input/a.gz: it is cut short")]);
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

describe("tar, xz and bzip2", () => {
  /** `ONE_PUSH` and a blank line, as the xz and bzip2 programs pack them. */
  const XZ = Buffer.from(
    "/Td6WFoAAATm1rRGAgAhARYAAAB0L+Wj4AASABBdABHo/oSVG4Aqa3aJIhgYAAAA6/669HsQxrYAASwTW58JnR+2830BAAAAAARZWg==",
    "base64",
  );
  const BZIP2 = Buffer.from("QlpoOTFBWSZTWT0JJB0AAAdUACAQDAFAACAAMMAEptRokip0Dct3xdyRThQkD0JJB0A=", "base64");
  /** Three million line ends. */
  const LARGE_BZIP2 = Buffer.from("QlpoOTFBWSZTWWiXhrQAFvpACIAQQAAACCAAMMwJqmmpAi2pIEXi7kinChINEvDWgA==", "base64");
  const ONE_MB = { SOLVEYARD_MAX_UPLOAD_MB: "1" };

  function tar(files) {
    const archive = pack();
    for (const [name, content] of Object.entries(files)) {
      archive.entry(content === null ? { name, type: "symlink", linkname: "a" } : { name }, content ?? "");
    }
    archive.finalize();
    return buffer(archive);
  }

  test("nest, in natural order and under any names", async () => {
    const files = { "BZh/10.xz": XZ, "BZh/2.bz2": BZIP2, "../up": ONE_PUSH, "./._x": ONE_PUSH, link: null };
    const { entries, warnings } = await readOne(gzipSync(await tar(files)));
    expect(entries.map(({ file }) => file)).toEqual(["input/BZh/2.bz2", "input/BZh/10.xz", "input/up"]);
    expect(entries.map(({ body }) => body)).toEqual([ONE_PUSH, ONE_PUSH, ONE_PUSH]);
    expect(warnings).toEqual([expect.stringContaining("input/link is a link")]);
  });

  test("that were joined lose no stream", async () => {
    expect((await readOne(Buffer.concat([XZ, XZ, Buffer.alloc(8), XZ]))).entries).toHaveLength(3);
    expect((await readOne(Buffer.concat([BZIP2, BZIP2]))).entries).toHaveLength(2);
  });

  test("may be padded with zeros", async () => {
    expect((await readOne(Buffer.concat([BZIP2, BZIP2, Buffer.alloc(512)]))).entries).toHaveLength(2);
  });

  test.each([
    [
      "a SHA-256 check",
      "/Td6WFoAAArh+wyhAgAhARYAAAB0L+Wj4AARAA9dABHo/oSVG4Aqa3aJHugAAAAA22ylllXw19HxzkjjbgsMkKO8pRWLlqMaek/jcAamoxMAAUMSpdhrCBibS5oBAAAAAApZWg==",
    ],
    [
      "a filter such as x86 or delta",
      "/Td6WFoAAATm1rRGAgEEACEBEACLIW9J4AARAA9dABHo/oSVG4Aqa3aJHugAAAAAUQhj1H4axk0AASsSCjlPpR+2830BAAAAAARZWg==",
    ],
    [
      "a dictionary larger than 64 MiB",
      "/Td6WFoAAATm1rRGAgAhAR0AAAB1qOR04AARAA9dABHo/oSVG4Aqa3aJHugAAAAAUQhj1H4axk0AASsSCjlPpR+2830BAAAAAARZWg==",
    ],
  ])("that use %s are refused in those words", async (feature, packed) => {
    await expect(readOne(Buffer.from(packed, "base64"))).rejects.toThrow(`xz with ${feature} is not supported`);
  });

  test("have the limits of zip, and count no byte twice", async () => {
    const padded = (bytes) => ONE_PUSH + " ".repeat(bytes);
    expect((await readOne(gzipSync(await tar({ a: padded(900_000) })), { env: ONE_MB })).entries).toHaveLength(1);
    for (const large of [await tar({ a: padded(2 ** 20) }), LARGE_BZIP2]) {
      await expect(readOne(large, { env: ONE_MB })).rejects.toThrow("SOLVEYARD_MAX_UPLOAD_MB");
    }
    const env = { SOLVEYARD_MAX_FILES: "1" };
    await expect(readOne(await tar({ a: ONE_PUSH, b: ONE_PUSH }), { env })).rejects.toThrow("SOLVEYARD_MAX_FILES");
  });

  test("that are damaged or cut never pass for another puzzle", async () => {
    for (const packed of [XZ, BZIP2]) {
      for (let at = 7; at < packed.length; at++) {
        for (const bytes of [packed.subarray(0, at), packed.map((byte, place) => (place === at ? byte ^ 4 : byte))]) {
          const outcome = await readOne(bytes).catch((error) => error);
          if (outcome instanceof Refusal) expect(outcome.message).toBe("cannot read input: it is damaged");
          else expect(outcome.entries).toMatchObject([{ body: ONE_PUSH }]);
        }
      }
    }
    await expect(readOne((await tar({ a: ONE_PUSH })).subarray(0, 520))).rejects.toThrow("cannot read input");
  });
});

test("an odd name of a zip member is only a label", async () => {
  const { entries } = await readOne(zip({ "../b": ONE_PUSH, "/a": ONE_PUSH, "C:\\c": ONE_PUSH }));
  expect(entries.map(({ file }) => file)).toEqual(["input/a", "input/b", "input/C:/c"]);
});

test("a bare & in SLC loses no level, wherever the text is cut", async () => {
  const level = '<Level Id="R&D &amp; co"><L>#####</L><L>#@$.#</L><L>#####</L></Level><Note>a&</Note>';
  const { entries } = await readOne(`<SokobanLevels>${level.repeat(5000)}</SokobanLevels>`);
  expect(entries.filter(({ title, body }) => title === "R&D & co" && body === ONE_PUSH)).toHaveLength(5000);
});

describe("JSON", () => {
  const rowsOf = (text) => text.trimEnd().split("\n");
  const LAYOUT = "BAAC\nBAAC\nDEEF\nDGHF\nI..J\n";
  const TYPES = rowsOf("3113\n3113\n3223\n3443\n4004").map((row) => [...row].map(Number));
  const layouts = [
    (items) => JSON.stringify(items),
    (items) => JSON.stringify(items, null, 2),
    (items) => items.map((item) => `${JSON.stringify(item)}\r\n`).join(""),
  ];

  test.each([
    ["sokoban", ONE_PUSH],
    ["klotski", LAYOUT],
    ["klotski", "#####\n#*a.#\n#####\n"],
    ["queens", "8 3,1\n"],
    ["sat", "p cnf 2 1\n1 -2 0\n"],
  ])("holds %s puzzles in each form", async (kind, text) => {
    const forms = [text, rowsOf(text), { title: "A", puzzle: text }, { title: "A", puzzle: rowsOf(text) }];
    for (const form of forms) {
      for (const layout of layouts) {
        const read = await readOne(layout([form, form]));
        expect([read.kind, ...read.entries.map(({ body }) => body)]).toEqual([kind, text, text]);
        if (form.title) expect(read.entries[1].title).toBe("A");
      }
    }
  });

  test.each([
    [rowsOf(ONE_PUSH), [ONE_PUSH]],
    [rowsOf(ONE_PUSH).map((row) => [...row]), [ONE_PUSH]],
    [TYPES, [LAYOUT]],
    [TYPES.flat(), [LAYOUT]],
    [
      [TYPES, TYPES],
      [LAYOUT, LAYOUT],
    ],
    [
      [{ puzzle: TYPES }, "1A9BF0C00"],
      [LAYOUT, LAYOUT],
    ],
    [
      [8, 12],
      ["8\n", "12\n"],
    ],
    [{ name: "one", board: rowsOf(ONE_PUSH) }, [ONE_PUSH]],
    [{ n: 4, queenList: [] }, ["4\n"]],
  ])("%j is read", async (value, bodies) => {
    for (const layout of layouts.slice(0, 2)) {
      expect((await readOne(layout(value))).entries.map(({ body }) => body)).toEqual(bodies);
    }
  });

  test("a bad item costs only itself, and is named by its line", async () => {
    const good = JSON.stringify({ puzzle: ONE_PUSH, solution: "R" });
    const items = [good, "{puzzle: 1}", good, '{"puzzle": null}', good, JSON.stringify(NO_PLAYER), '{"puzzle": "x"}'];
    for (const text of [items.join("\n"), `[${items.join(",\n")}]`]) {
      const { entries } = await readOne(text);
      expect(entries.map(({ message, solutions }) => message ?? solutions[0].solution)).toEqual([
        "R",
        "line 2: the item is not well-formed JSON",
        "R",
        expect.stringContaining("line 4: an item must be"),
        "R",
        "line 6, within the item: line 1: the level has no player",
        "line 7: the item holds no Sokoban puzzle",
      ]);
    }
  });

  test.each(["[1]", "[Easy] one", '"Start"', "{a}"])(
    "is not what a title such as %s makes of a file",
    async (title) => {
      expect((await readOne(`${title}\n${ONE_PUSH}`)).entries).toMatchObject([{ title, body: ONE_PUSH }]);
    },
  );
});

describe("a file in doubt", () => {
  const DOUBTFUL = "######\n#P* .#\n######\n";

  test("is refused with both readings, until the user or the other files settle it", async () => {
    await expect(readOne(DOUBTFUL)).rejects.toThrow("as Sokoban (--kind sokoban) or as Klotski (--kind klotski)");
    expect((await readOne(DOUBTFUL, { kind: "klotski" })).entries[0].message).toBeNull();
    expect((await readOne(DOUBTFUL, { symbols: "player=P,box=*" })).entries[0].body).toBe("######\n#@$ .#\n######\n");
    expect((await read({ a: DOUBTFUL, b: "#####\n#*a.#\n#####" })).kind).toBe("klotski");
  });

  test.each([
    ["--symbols", {}],
    ["those of queens puzzles cannot be renamed", { kind: "queens", symbols: "wall=X" }],
    ['"crate" is no square', { symbols: "crate=X" }],
    ['unknown encoding "klingon"', { encoding: "klingon" }],
  ])("gets a refusal that says %s", async (message, options) => {
    await expect(readOne("XXXXXX\nX*@ .X\nXXXXXX\n", options)).rejects.toThrow(message);
  });
});
