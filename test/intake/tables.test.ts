import { execFileSync } from "node:child_process";
import { openSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import { readAnswers } from "@solveyard/answers";
import { BUILT_IN } from "@solveyard/built-in-kinds";
import { readLimits, resultData, resultOf } from "@solveyard/contracts";
import { printResults, resultFormat } from "@solveyard/export";
import { kindNamed, openCollection, Spool } from "@solveyard/intake";
import { streamedRows } from "@solveyard/intake/stream";
import fc from "fast-check";
import { parquetWriteBuffer } from "hyparquet-writer";
import { afterAll, describe, expect, test } from "vitest";
import { solveyard } from "../support/command.ts";
import { CORNERED, fileOf, ONE_PUSH } from "../support/levels.ts";
import { Scratch } from "../support/scratch.ts";

const scratch = new Scratch();
afterAll(() => scratch.close());
const sokoban = kindNamed(BUILT_IN, "sokoban");

function opening(content, env = {}) {
  const [limits, warnings] = [readLimits(env), []];
  const sources = [{ name: "table", path: scratch.file("table", content), required: true }];
  return {
    sources,
    warnings,
    options: { limits, spool: new Spool(limits, scratch.folder()), warn: (text) => warnings.push(text) },
  };
}

async function puzzles(content, env = {}) {
  const { sources, options } = opening(content, env);
  return [...(await openCollection(sources, { ...options, registry: BUILT_IN })).entries];
}

async function answers(content) {
  const { sources, options, warnings } = opening(content);
  const rows = [];
  for await (const row of readAnswers(sources, sokoban, options)) rows.push(row);
  return { rows, warnings };
}

async function exported(name, titles) {
  const format = resultFormat(sokoban, name, { measures: BUILT_IN.measures, withPuzzle: true });
  const run = {
    kind: "sokoban",
    solver: "auto",
    seed: 1,
    options: {},
    timeLimitMs: 1,
    memoryLimitMb: 1,
    stateLimit: null,
    threads: 1,
  };
  const data = resultData({ status: "solved", evidence: "checked", solution: "R", cpuMs: 1.234, explored: 2 ** 33 });
  const batches = titles.map((title, at) => {
    const puzzle = { file: "f", index: at + 1, position: at + 1, title, hash: null, warnings: [title] };
    return [{ result: resultOf(puzzle, run, 1, data, BUILT_IN.measures), body: ONE_PUSH }];
  });
  return buffer(printResults(format, batches));
}

const awkward = fc.constantFrom(
  ...'\u2028\u2029\u0085\u00a0\u200b\f\n\t ",;|\\=-{}[]é😀',
  "\n```\n",
  "NaN",
  "'",
  "'=",
  "\n#@$.#\n",
);
const title = fc
  .string({ unit: fc.oneof(awkward, fc.string({ maxLength: 2 })), maxLength: 8 })
  .map((text) => `${text}x`.trim());
const someTitles = fc.array(title, { minLength: 1, maxLength: 4 });

test("an export as SOK reads back with the same boards and solutions, whatever its titles hold", async () => {
  const readsBack = async (titles) => {
    expect(await puzzles(await exported("sok", titles))).toMatchObject(
      titles.map(() => ({ body: ONE_PUSH, solutions: [{ solution: "R" }] })),
    );
  };
  await fc.assert(fc.asyncProperty(someTitles, readsBack), { seed: 1, numRuns: 60 });
});

describe.each(["jsonl", "csv", "parquet"])("an export as %s", (format) => {
  test("reads back as puzzles and as answers, whatever its titles hold", async () => {
    const readsBack = async (titles) => {
      const bytes = await exported(format, titles);
      expect((await puzzles(bytes)).map(({ title, body }) => [title, body])).toEqual(
        titles.map((one) => [one, ONE_PUSH]),
      );
      expect((await answers(bytes)).rows).toMatchObject(
        titles.map((_, at) => ({ position: at + 1, solution: "R", cpuMs: 1.234, explored: 2 ** 33 })),
      );
    };
    await fc.assert(fc.asyncProperty(someTitles, readsBack), {
      examples: [[["'=x", "''-x", "=x", "'x"]]],
      seed: 1,
      numRuns: 60,
    });
  });

  test("is a file of results", async () => {
    const levels = scratch.file("levels", fileOf(ONE_PUSH, CORNERED, "####\n#@*#\n####\n"));
    const [base, head] = [scratch.file("base", ""), scratch.file("head", "")];
    for (const [path, name] of [
      [base, "jsonl"],
      [head, format],
    ]) {
      execFileSync(process.execPath, ["dist/solveyard.js", "solve", levels, "--format", name], {
        stdio: ["ignore", openSync(path, "w"), "ignore"],
      });
    }
    const { stdout } = await solveyard(["compare", base, head, "--json"]);
    expect(JSON.parse(stdout)).toMatchObject({ common: 3 });
  });
});

test("Parquet has many row groups, counts against the upload limit, and is refused when it is cut", async () => {
  const bytes = await exported(
    "parquet",
    Array.from({ length: 10_005 }, (_, at) => `t${at}`),
  );
  expect((await answers(bytes)).rows.at(-1)).toMatchObject({ line: 10_005, position: 10_005 });
  await expect(puzzles(bytes, { SOLVEYARD_MAX_UPLOAD_MB: "1" })).rejects.toThrow("SOLVEYARD_MAX_UPLOAD_MB");
  await expect(puzzles(bytes.subarray(0, -9))).rejects.toThrow("Parquet that is damaged, cut short");
});

test.each([
  [3, [1, 2]],
  [9, [undefined, undefined]],
])("pandas' range index up to %i is a column only if it counts the file's rows", async (stop, positions) => {
  const pandas = { index_columns: [{ kind: "range", name: "position", start: 1, stop, step: 1 }] };
  const bytes = parquetWriteBuffer({
    columnData: [{ name: "solution", data: ["R", "L"] }],
    kvMetadata: [{ key: "pandas", value: JSON.stringify(pandas) }],
  });
  expect((await answers(Buffer.from(bytes))).rows.map(({ position }) => position)).toEqual(positions);
});

const [A, B] = ['{"position": 1, "solution": "R"}', '{"position": 2, "solution": "L"}'];

test.each([
  ["NaN", `{"position": 1, "solution": "R", "a": NaN, "b": [-Infinity]}\n${B}`, [1, 2]],
  ["a reply with a fence", `Here they are:\n\`\`\`json\n[${A},\n${B},]\n\`\`\`\nGood luck!`, [3, 4]],
  ["a fence for each row", `\`\`\`\n${A}\n\`\`\`\nNext:\n\`\`\`\n${B}\n\`\`\``, [2, 6]],
  ["CSV in a fence", "```csv\nposition,solution\n1,R\n2,L\n```\nDone.", [3, 4]],
  ["a fence in a cell", 'position,reply,solution\n1,"a\n```\nR\n```",R\n2,,L', [2, 6]],
  ["Python's lists in cells", `position,solution\n1,['R']\n2,"[""L""]"`, [2, 3]],
  ["a Markdown table", "| Position | Solution |\n|---|:--|\n| 1 | R |\n| 2 | L |", [3, 4]],
  ["spaces around quotes", '"A title\n\nposition,solution\n1,"R" \n\n2, "L"', [4, 6]],
  ["objects over several lines", `${A}\n${B}`.replaceAll(", ", ",\n"), [1, 3]],
  ["lists inside an object", `{"by": ["me"], "train": [\n${A}], "test": [\n${B}]}`, [2, 3]],
  ["pandas' columns", '{"position": {"0": 1, "1": 2}, "solution": {"0": "R", "1": "L"}}', [1, 2]],
  ["pandas' split", '{"columns": ["position", "solution"], "index": [0, 1], "data": [[1, "R"], [2, "L"]]}', [1, 2]],
  ["pandas' index", `{"0": ${A}, "1": ${B}}`, [1, 2]],
  ["lists of cells", '{"Position": [1, 2], "Solution": ["R", "L"]}', [1, 2]],
])("answers may have %s", async (_, content, [first, second]) => {
  expect((await answers(content)).rows).toMatchObject([
    { line: first, position: 1, solution: "R" },
    { line: second, position: 2, solution: "L" },
  ]);
});

test.each(['{"position": 3,', '{"position": 3, "solution": "R}', '{"solution": ["R"}', "{position: 3}", "7"])(
  "the bad item %s costs only itself",
  async (bad) => {
    for (const content of [`[${A},\n${bad},\n${B}]`, `${A}\n${bad}\n${B}`]) {
      const { rows } = await answers(content);
      expect(rows.map((row) => [row.line, row.solution])).toEqual([
        [1, "R"],
        [2, undefined],
        [3, "L"],
      ]);
    }
  },
);

test("a stream gives each row when its line ends, wherever its chunks are cut", async () => {
  const first = Buffer.from('{"title": "é\u2028😀"}\r\n');
  let sent = 0;
  async function* bytes() {
    for (const byte of Buffer.concat([first, Buffer.from('\n{"a":\n{"a": NaN}')])) {
      sent++;
      yield Uint8Array.of(byte);
    }
  }
  const rows = [];
  for await (const row of streamedRows(bytes())) rows.push({ ...row, sent });
  expect(rows).toMatchObject([
    { line: 1, value: { title: "é\u2028😀" }, sent: first.length },
    { line: 3, fault: "the item is not well-formed JSON" },
    { line: 4, value: { a: null } },
  ]);
});

test.each([
  [",", "1,500.25", 1500.25, undefined],
  [",", "1,234", undefined, 1234],
  [";", "1,234", 1.234, 1234],
  [";", "1.500,25", 1500.25, undefined],
  [",", "0,125", 0.125, undefined],
  [",", "1 234 567", 1_234_567, 1_234_567],
  [",", "1.2E+3", 1200, 1200],
  [",", "n/a", undefined, undefined],
  [",", "-1", undefined, undefined],
])("between %j, the cell %j is the time %s and the count %s", async (delimiter, cell, cpuMs, explored) => {
  const lines = [
    ["position", "solution", "CPU ms", "explored"],
    [1, "R", `"${cell}"`, `"${cell}"`],
  ];
  const { rows, warnings } = await answers(lines.map((cells) => cells.join(delimiter)).join("\n"));
  expect(rows).toMatchObject([{ solution: "R", cpuMs, explored }]);
  expect(warnings).toHaveLength([cpuMs, explored].filter((value) => value === undefined).length);
});

test("positions that count from 0 get a warning, and a data frame's labels do not", async () => {
  expect((await answers("position,solution\n1,R\n0,R\n0,R")).warnings).toEqual([
    expect.stringMatching(/line 3.*counts from 0/),
  ]);
  expect((await answers("index,position,solution\n0,1,R")).warnings).toEqual([]);
});

const ROWS = ONE_PUSH.trimEnd().split("\n");

test.each([
  `Level;Name;Board\r\n1;A;"${ONE_PUSH}"\r\n`,
  `,title,rows\n0,A,"['${ROWS.join("', '")}']"\n`,
  `title,rows\nA,"['${ROWS.join("' '")}']"\n`,
  JSON.stringify({ name: "Pack", tags: ["easy"], levels: [{ title: "A", rows: ROWS }] }, null, 2),
  JSON.stringify({ title: ["A"], puzzle: [ONE_PUSH] }),
  JSON.stringify({ title: { 0: "A" }, puzzle: { 0: ONE_PUSH } }),
])("a table of puzzles may be %j", async (content) => {
  expect(await puzzles(content)).toMatchObject([{ title: "A", body: ONE_PUSH }]);
});

test.each(["puzzle", "Level, easy", "Board; small"])("the title %j makes no table of a file", async (title) => {
  expect(await puzzles(`${title}\n${ONE_PUSH}`)).toMatchObject([{ body: ONE_PUSH }]);
});
