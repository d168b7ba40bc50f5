// A user's kind, loaded with --kinds, works everywhere that a built-in one does.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parse } from "csv-parse/sync";
import { afterAll, expect, test } from "vitest";
import { Api } from "../support/api.ts";
import { Running, solveyard } from "../support/command.ts";
import { settingsFor } from "../support/platform.ts";
import { Scratch } from "../support/scratch.ts";
import { hasServers } from "../support/servers.ts";
import { until } from "../support/wait.ts";

const [LAMPS, RUSH_HOUR] = ["lamps.mjs", "../../examples/kinds/rush-hour.mjs"].map((path) =>
  fileURLToPath(new URL(path, import.meta.url)),
);
const scratch = new Scratch();
afterAll(() => scratch.close());

function written(name, text) {
  const path = join(scratch.folder(), name);
  writeFileSync(path, text);
  return path;
}

const lampsWith = (from, to) => written("lamps.mjs", readFileSync(LAMPS, "utf8").replace(from, to));
const newStore = () => settingsFor(hasServers ? "postgres" : "embedded", scratch);

async function serve(env, SOLVEYARD_KINDS = "", role = ["up", "--workers", "1", "--no-demo"]) {
  const service = new Running([...role, "--port", "0"], { env: { ...env, SOLVEYARD_KINDS } });
  scratch.onClose(() => service.end("SIGKILL"));
  return [new Api(await until("it serves", () => service.url)), () => service.end("SIGTERM")];
}

test("Rush Hour is solved in the fewest moves", async () => {
  const boards = [
    "BCDDE.BCF.EGB.FAAGHHHI.G..JIKKLLJMM.",
    "60 IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM 2332",
    "ooooooooooooAAoxoooooooooooooooooooo",
    "oooooBBoooooAAoooooooooooooooooooooo",
  ];
  const { stdout } = await solveyard([
    "solve",
    written("jams.txt", boards.join("\r\n")),
    "--json",
    "--kinds",
    RUSH_HOUR,
  ]);
  expect(
    stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
  ).toMatchObject([
    { kind: "rush-hour", moves: 51, optimal: "moves", evidence: "checked", pushes: null },
    { moves: 60, solverVersion: expect.stringMatching(/^[0-9a-f]{12}$/) },
    { status: "unsolvable", moves: null, message: expect.stringContaining("of this kind does not test that") },
    { status: "invalid", message: expect.stringContaining("line 4: B is not a straight piece") },
  ]);
});

test.each([
  ["export default", "export const kind =", "no default export"],
  ["export default", "export export", "Unexpected token"],
  ["draw:", "drew:", "draw: must be a function"],
  ['name: "lamps"', 'name: "sat"', 'already a kind named "sat"'],
  ['solver("wasteful"', 'solver("tidy"', "solvers: has a name twice"],
  ['"letters"]', '"seed"]', '"seed" is already a field of a result'],
])("a module is refused if %j becomes %j", async (from, to, fault) => {
  const { stderr } = await solveyard(["solvers", "--kinds", lampsWith(from, to)]);
  expect(stderr).toMatch(/^solveyard: cannot use the kind in .*lamps.mjs: /);
  expect(stderr).toContain(fault);
});

test("a kind's file that changes under a server stops that kind alone, and says why", async () => {
  const file = lampsWith("", "");
  const [api] = await serve(await newStore(), file);
  writeFileSync(file, "export export");
  // The thread that was started ahead may have loaded the file in time.
  await api.upload("9\n");
  expect((await api.run(await api.upload("10\n"), {})).counts.solved).toBe(1);
  const upload = await solveyard(["submit", "-", "--url", api.url], { input: "lamps: xx\n" });
  expect(upload.stderr).toContain("has changed since the kind lamps was loaded");
});

test("lengths keep their names when measures change, and a server without the kind keeps its runs", async () => {
  const env = await newStore();
  let [api, stop] = await serve(env, LAMPS);
  const collection = await api.upload("lamps: xx.x\n");
  const first = await api.run(collection, { solver: "wasteful" });
  await stop();

  [api, stop] = await serve(env, lampsWith('["flips", "letters"]', '["letters"]'));
  const second = await api.run(collection, { solver: "tidy" });
  expect(await api.results(second)).toMatchObject([{ flips: null, letters: 5 }]);
  expect((await api.get(`/compare/puzzles?base=${first.id}&head=${second.id}&list=shorter`)).items).toMatchObject([
    { base: { letters: 17 }, head: { letters: 5 } },
  ]);
  const best = (query) => api.get(`/collections/${collection.id}/puzzles/1/best${query}`);
  expect(await best("")).toMatchObject({ runId: second.id });
  await stop();

  const [backup, restored] = [join(scratch.folder(), "backup"), await newStore()];
  await solveyard(["backup", backup], { env });
  await solveyard(["restore", backup], { env: restored });
  [api, stop] = await serve(restored);
  expect(await api.results(first)).toMatchObject([{ flips: 9, letters: 17, moves: null }]);
  for (const path of [`/runs/${first.id}/export?puzzle=true`, `/collections/${collection.id}/best`]) {
    const response = await fetch(`${api.url}/api/v1${path}`);
    expect(await response.text()).toContain("this server lacks the kind lamps: start it with --kinds");
  }
  expect(await api.send("POST", "/prune", { olderThanDays: 0 })).toMatchObject({
    runs: [],
    spared: { missingKind: 2 },
  });
  await stop();
});

test.runIf(hasServers)("a worker that lacks a kind takes none of its jobs", async () => {
  const env = await newStore();
  const [api] = await serve(env, LAMPS, ["api"]);
  const startWorker = (...flags) => {
    const worker = new Running(["worker", "--workers", "1", ...flags], { env });
    scratch.onClose(() => worker.end("SIGKILL"));
  };
  startWorker();
  const { id } = await api.start(await api.upload("lamps: x\n"));
  await api.run(await api.upload("8\n"), {});
  expect(await api.get(`/runs/${id}`)).toMatchObject({ state: "queued", done: 0 });
  startWorker("--kinds", LAMPS);
  await until("it is solved", async () => (await api.get(`/runs/${id}`)).counts.solved === 1);
});

test("a new kind goes through upload, run, best known, compare and export", async () => {
  const [api] = await serve(await newStore(), LAMPS);
  const rows = Array.from({ length: 16 }, (_, row) => row.toString(2).padStart(4, "0"));
  const collection = await api.upload(
    rows.map((row) => `lamps: ${row.replaceAll("1", "x").replaceAll("0", ".")}\n`).join(""),
  );
  expect(collection).toMatchObject({ kind: "lamps", total: 16, invalid: 0 });
  expect((await api.get("/kinds")).items.at(-1)).toMatchObject({
    measures: ["flips", "letters"],
    ruleOptions: ["busy"],
  });

  const wasteful = await api.run(collection, { solver: "wasteful" });
  const tidy = await api.run(collection, { solver: "tidy" });
  const busy = await api.run(collection, { solver: "tidy", options: { busy: true } });
  expect((await api.results(tidy))[7]).toMatchObject({ status: "solved", flips: 3, optimal: "flips", moves: null });
  expect((await api.get(`/runs/${tidy.id}/results?sort=flips&order=desc&limit=1`)).items).toMatchObject([{ flips: 4 }]);

  const best = async (query) => (await api.get(`/collections/${collection.id}/best?${query}`)).items;
  expect((await best("by=flips")).slice(0, 2)).toMatchObject([0, 1].map((flips) => ({ flips, runId: tidy.id })));
  expect((await best("busy=true"))[0]).toMatchObject({ flips: 2, runId: busy.id });

  const comparison = await api.get(`/compare?base=${wasteful.id}&head=${tidy.id}`);
  expect(comparison).toMatchObject({ lengths: [{ measure: "flips", longer: 0 }, {}], counts: { shorter: 16 } });
  expect(await api.get(`/compare?base=${tidy.id}&head=${busy.id}`)).toMatchObject({
    contradictions: 0,
    counts: { longer: 0 },
  });

  const csv = parse(await api.text(`/runs/${wasteful.id}/export?format=csv`), { columns: true });
  expect(csv[7]).toMatchObject({ kind: "lamps", flips: "9" });
  expect(await api.text(`/runs/${tidy.id}/export?puzzle=true`)).toContain('"puzzle":"lamps: .xxx');
  expect(await api.text("/openapi.json")).toContain('"flips":{"type":["integer","null"]}');
  const pictures = await api.get(`/collections/${collection.id}/puzzles/8/pictures?runId=${tidy.id}`);
  expect(pictures).toEqual({ start: ".xxx", end: ".xxx after 1 2 3" });
  const shown = await solveyard(["results", tidy.id, "--url", api.url, "--kinds", LAMPS]);
  expect(shown.stdout).toContain("1 flip (optimal)");
});
