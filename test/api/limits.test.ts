// The default limits, on a server whose heap could not hold what it refuses.
import { gzipSync } from "node:zlib";
import { MEGABYTE } from "@solveyard/contracts";
import { zipSync } from "fflate";
import { afterAll, beforeAll, expect, test } from "vitest";
import type { Api } from "../support/api.ts";
import { ONE_PUSH } from "../support/levels.ts";
import { startPlatform } from "../support/platform.ts";
import { Scratch } from "../support/scratch.ts";

const scratch = new Scratch();
let api: Api;

beforeAll(async () => {
  ({ api } = await startPlatform(scratch, { env: { NODE_OPTIONS: "--max-old-space-size=160" } }));
});
afterAll(() => scratch.close());

const members = (count) => Object.fromEntries(Array.from({ length: count }, (_, at) => [at, Buffer.from(ONE_PUSH)]));
const deep = (root) => `<?xml version="1.0"?><${root}>${"<a>".repeat(1_000_000)}`;

test.each([
  ["10 GB in gzip", () => Buffer.concat(Array(10_000).fill(gzipSync(Buffer.alloc(MEGABYTE, "#")))), "256 MB"],
  ["a zip of too many files", () => zipSync(members(10_001), { level: 0 }), "10,000 files"],
  ["a range of too many puzzles", () => "4..9000000", "2,000,000"],
  ["ranges that add up to too many", () => "4..1000000\n".repeat(3), "2,000,000"],
  ["too many small puzzles", () => "8\n".repeat(2_000_001), "2,000,000"],
  ["deep SLC", () => deep("SokobanLevels"), "64"],
  ["deep OptaPlanner XML", () => deep("NQueens"), "64"],
])("%s is refused, naming the limit", async (_what, make, limit) => {
  const response = await api.fetch("/collections", { method: "POST", body: make() });
  expect([response.status, (await response.json()).detail]).toEqual([413, expect.stringContaining(limit)]);
  expect((await api.get("/collections")).items).toEqual([]);
});

test.each([
  ["a run length", `999999999#\n#@$.#\n#####\n\n${ONE_PUSH}`, "128"],
  ["a board size", "99999999999\n8\n", "10,000,000"],
])("%s past its kind's limit costs that puzzle alone", async (_what, file, limit) => {
  const { id } = await api.upload(file);
  const { items } = await api.get(`/collections/${id}/puzzles`);
  expect(items).toMatchObject([{ valid: false, message: expect.stringContaining(limit) }, { valid: true }]);
});
