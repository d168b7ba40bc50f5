import { readdirSync } from "node:fs";
import { request } from "node:http";
import { parse } from "csv-parse/sync";
import { afterAll, beforeAll, expect, test } from "vitest";
import { CORNERED, easyLevels, ONE_PUSH } from "../support/levels.ts";
import { type Platform, startPlatform } from "../support/platform.ts";
import { Scratch } from "../support/scratch.ts";
import { until } from "../support/wait.ts";

const scratch = new Scratch();
const temporary = scratch.folder();
let platform: Platform;
let api: Platform["api"];

beforeAll(async () => {
  platform = await startPlatform(scratch, { env: { TMPDIR: temporary, SOLVEYARD_MAX_TIME_LIMIT_MS: "60000" } });
  api = platform.api;
  await api.run(await api.upload(ONE_PUSH));
});
afterAll(() => scratch.close());

const post = (route, body, headers = {}) => api.fetch(route, { method: "POST", body, headers });
const collectionCount = async () => (await api.get("/collections")).items.length;

test.each([
  ["/runs", "{", 400, "not JSON"],
  ["/runs", "{}", 400, "collectionId"],
  ["/runs", `{"collectionId":"999"}`, 404, "no such collection"],
  ["/runs", `{"collectionId":"1","timeLimit":5}`, 400, "timeLimit"],
  ["/runs", `{"collectionId":"1","command":["ls"]}`, 400, "command"],
  ["/runs", `{"collectionId":"1","repeats":0}`, 400, "repeats"],
  ["/runs", `{"collectionId":"1","label":"a\\u0000"}`, 400, "NUL"],
  ["/runs", `{"collectionId":"1","solver":"cdcl"}`, 400, "the solvers: auto"],
  ["/runs", `{"collectionId":"1","options":{"x":1}}`, 400, `unknown option "x"`],
  ["/runs", `{"collectionId":"1","timeLimitMs":60001}`, 400, "SOLVEYARD_MAX_TIME_LIMIT_MS"],
  ["/runs", `{"collectionId":"1","memoryLimitMb":65537}`, 400, "SOLVEYARD_MAX_MEMORY_LIMIT_MB"],
  ["/runs/1/retry", "{}", 409, "nothing in run 1"],
  ["/collections", "Dear reader", 400, "found no puzzle"],
  ["/collections?kind=chess", ONE_PUSH, 400, "unknown kind"],
  ["/runs/99999999999999999999", null, 404, "no such run"],
  ["/runs/1/results?cursor=nonsense", null, 400, "cursor"],
  ["/runs/1/results?status=won", null, 400, "status"],
  ["/runs/1/results?q=%00", null, 400, "NUL"],
  ["/runs/1/export?format=xls", null, 400, "jsonl, csv, parquet, sok"],
  ["/nothing", null, 404, "no route"],
])("%s %s is a problem with status %i", async (route, body, status, cause) => {
  const response = await (body === null ? api.fetch(route) : post(route, body));
  expect([response.status, response.headers.get("content-type")]).toEqual([
    status,
    expect.stringContaining("application/problem+json"),
  ]);
  expect(await response.json()).toMatchObject({ status, detail: expect.stringContaining(cause) });
});

test.each(["application/json", "application/x-www-form-urlencoded", "text/plain"])(
  "a file sent as %s is read as it is",
  async (type) => {
    const response = await post("/collections", "######\n#+$ *#\n######\n", { "Content-Type": type });
    expect([response.status, await response.json()]).toMatchObject([201, { total: 1, invalid: 0 }]);
  },
);

test("a form's files make one collection, and come back byte for byte", async () => {
  const form = new FormData();
  const files = { "é.xsb": `\ufeff${ONE_PUSH}`, "notes.txt": "Have fun.", "b.xsb": CORNERED };
  for (const [name, text] of Object.entries(files)) form.append("file", new Blob([text]), name);
  const { id, total, warnings } = await api.upload(form);
  expect([total, warnings]).toEqual([2, [expect.stringContaining("notes.txt")]]);
  expect((await api.get(`/collections/${id}/puzzles`)).items).toMatchObject([{ file: "é.xsb" }, { file: "b.xsb" }]);
  const bytes = await (await api.fetch(`/collections/${id}/files/1`)).arrayBuffer();
  expect(Buffer.from(bytes)).toEqual(Buffer.from(files["é.xsb"]));
});

test("an Idempotency-Key makes a repeated upload harmless, and is refused for another", async () => {
  const before = await collectionCount();
  const send = (body) => post("/collections", body, { "Idempotency-Key": "once" });
  const replies = await Promise.all([1, 2, 3].map(async () => (await send(CORNERED)).json()));
  expect(replies).toMatchObject(Array(3).fill({ id: replies[0].id, total: 1 }));
  expect((await send(ONE_PUSH)).status).toBe(409);
  expect(await collectionCount()).toBe(before + 1);
});

test("a broken upload leaves no collection and no file", async () => {
  const before = await collectionCount();
  const spools = () => readdirSync(temporary).filter((name) => name.startsWith("solveyard-input"));
  const upload = request(`${api.url}/api/v1/collections`, { method: "POST", headers: { "Content-Length": 1e6 } });
  upload.on("error", () => {}).write(easyLevels(100));
  await until("the upload has begun", () => spools().length > 0);
  upload.destroy();
  await until("its file is removed", () => spools().length === 0);
  const cut = `--x\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\n${ONE_PUSH}`;
  expect((await post("/collections", cut, { "Content-Type": "multipart/form-data; boundary=x" })).status).toBe(400);
  expect([await collectionCount(), spools()]).toEqual([before, []]);
});

test("titles and names stay text in JSON, CSV, SOK, headers and the terminal", async () => {
  const titles = ["=1+1", "<b>bold</b>", "a\0b", "red\x1b[31m", `x", "y`, "one&#10;#####&#10;#@$.#&#10;#####"];
  const level = (title) => `<Level Id='${title.replaceAll("<", "&lt;")}'><L>#####</L><L>#@$.#</L><L>#####</L></Level>`;
  const file = `<SokobanLevels><LevelCollection>${titles.map(level).join("")}</LevelCollection></SokobanLevels>`;
  const collection = await api.upload(file, `@x"\r\nSet-Cookie: a=b`);
  const run = await api.run(collection, { label: "\x1b[2J" });
  const stored = (await api.results(run)).map(({ title }) => title);
  expect(stored.slice(0, 5)).toEqual(titles.slice(0, 5).with(2, "a\ufffdb"));
  const rows = parse(await api.text(`/runs/${run.id}/export?format=csv`), { columns: true });
  expect(rows.map(({ title }) => title)).toEqual(stored.with(0, "'=1+1"));
  expect(rows[0].file).toMatch(/^'@x/);
  expect((await api.upload(await api.text(`/runs/${run.id}/export?format=sok`))).total).toBe(titles.length);
  const download = await api.fetch(`/collections/${collection.id}/files/1`);
  expect([download.status, download.headers.get("set-cookie")]).toEqual([200, null]);
  for (const args of [["results", run.id], ["status", run.id], ["runs"], ["collections"]]) {
    const { status, stdout } = await platform.command(args);
    expect([status, stdout.replaceAll("\n", "").match(/\p{Cc}/u)]).toEqual([0, null]);
  }
});

test("the OpenAPI document has the routes, and every reference in it leads somewhere", async () => {
  const text = await api.text("/openapi.json");
  const document = JSON.parse(text);
  expect(Object.keys(document.paths)).toEqual(expect.arrayContaining(["/api/v1/runs/{id}/export", "/api/v1/compare"]));
  const targets = [...text.matchAll(/"\$ref":"#\/([^"]*)"/g)].map(([, path]) => path.split("/"));
  expect(targets.filter((keys) => keys.reduce((node, key) => node?.[key], document) === undefined)).toEqual([]);
});

test("metrics count the stored results, and the log is JSON Lines", async () => {
  const solved = (await api.get("/runs")).items.reduce((total, run) => total + run.counts.solved, 0);
  expect(await (await fetch(`${api.url}/metrics`)).text()).toContain(`solveyard_results{status="solved"} ${solved}\n`);
  const log = platform.service.stderr.trim().split("\n");
  expect(log.map((line) => JSON.parse(line))).toContainEqual(
    expect.objectContaining({ msg: "run accepted", run: "1" }),
  );
});
