import { readFileSync } from "node:fs";
import { afterAll, beforeAll, expect, test } from "vitest";
import type { Api } from "../support/api.ts";
import { jsonLines, solveyard } from "../support/command.ts";
import { CORNERED, easyLevels, fileOf, NO_PLAYER, ONE_PUSH } from "../support/levels.ts";
import { startPlatform } from "../support/platform.ts";
import { Scratch } from "../support/scratch.ts";

const scratch = new Scratch();
let api: Api;
beforeAll(async () => {
  ({ api } = await startPlatform(scratch));
});
afterAll(() => scratch.close());

const flipped = (level) => `${level.trimEnd().split("\n").reverse().join("\n")}\n`;

test("look-alike puzzles are listed in groups, with the shapes that check gives", async () => {
  const upright = "; Up\n###\n#@#\n#$#\n#.#\n###\n";
  const text = fileOf(CORNERED, ONE_PUSH, NO_PLAYER, ONE_PUSH, upright, "#####\n#.$@#\n#####\n", flipped(CORNERED));
  const { id } = await api.upload(text);
  const checked = jsonLines((await solveyard(["check", "-", "--json"], { input: text })).stdout);
  expect(checked.map(({ sameShapeAs }) => sameShapeAs)).toEqual([null, null, null, null, 2, 2, 1]);

  const first = await api.get(`/collections/${id}/shapes?limit=1`);
  expect(first).toMatchObject({
    total: 2,
    items: [{ shape: checked[0].shape, count: 2, puzzles: [{ position: 1 }, { position: 7 }] }],
  });
  expect(await api.get(`/collections/${id}/shapes?limit=1&cursor=${first.nextCursor}`)).toMatchObject({
    nextCursor: null,
    items: [{ count: 3, puzzles: [{ position: 2 }, { position: 5, title: "Up", file: "levels.xsb" }, { index: 6 }] }],
  });
});

test("a group is found across the reads of a large collection, and a kind without shapes has none", async () => {
  const large = await api.upload(fileOf(CORNERED, easyLevels(2500), flipped(CORNERED)));
  const { items } = await api.get(`/collections/${large.id}/shapes`);
  expect(items[0].puzzles).toMatchObject([{ position: 1 }, { position: 2502 }]);
  const queens = await api.upload("8\n9\n");
  expect(await api.get(`/collections/${queens.id}/shapes`)).toEqual({ items: [], nextCursor: null, total: 0 });
});

test("an upload keeps the notation that it names, and each puzzle the one that it was read in", async () => {
  const body = "2113\n2113\n0000\n0440\n0000\n";
  const upload = async (query) =>
    JSON.parse(await api.text(`/collections?reuse=true${query}`, { method: "POST", body }));
  const [plain, named] = [await upload(""), await upload("&notation=pieces")];
  expect([plain.notation, named.notation]).toEqual([null, "pieces"]);
  expect((await api.get(`/collections/${plain.id}/puzzles`)).items).toMatchObject([{ notation: "types" }]);
  const entry = await api.get(`/collections/${named.id}/puzzles/1`);
  expect(entry).toMatchObject({ notation: "pieces", facts: { pieces: 4 } });
  // The export reads the upload again, and gives its text only if that reading has the same hash.
  const run = await api.run(named);
  expect(jsonLines(await api.text(`/runs/${run.id}/export?format=jsonl&puzzle=true`))[0].puzzle).toBe(body.trimEnd());
});

test.each([
  ["a file that loses no line", "; Shed\n#####\n#@$.#\n#####\n", ""],
  ["a file in another encoding", "; Caf\xe9\r\n#####\r\n#@$.#\r\n#####\r\n", ".improved.sok"],
])("improving a collection into %s keeps its bytes", async (_, text, suffix) => {
  const bytes = Buffer.from(text, "latin1");
  const { id } = JSON.parse(await api.text("/collections", { method: "POST", body: bytes }));
  const path = scratch.file("mine.sok", bytes);
  expect((await solveyard(["improve", "--collection", id, "--url", api.url, "--output", path])).status).toBe(0);
  expect(readFileSync(path, "latin1").startsWith(text)).toBe(true);
  expect(readFileSync(path + suffix, "utf8")).toMatch(/^R$/m);
});

test("an upload takes its encoding and symbols, and its export keeps its lines", async () => {
  const body = Buffer.from("; \xd1\xea\xeb\xe0\xe4\nXXXXX\nX@*.X\nXXXXX\n", "latin1");
  const query = new URLSearchParams({ encoding: "windows-1251", symbols: "wall=X,box=*" });
  const run = await api.run(JSON.parse(await api.text(`/collections?${query}`, { method: "POST", body })));
  expect(await api.text(`/runs/${run.id}/export?format=sok`)).toBe(
    "; Склад\nXXXXX\nX@*.X\nXXXXX\n\nSolution\nR\nSolver: auto\n\n",
  );
});
