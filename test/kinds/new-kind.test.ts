// Adding a kind takes a folder and a line in the registry. This builds a copy of Solveyard with just those two changes.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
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

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const scratch = new Scratch();
afterAll(() => scratch.close());

/** The copy finds its own workspaces first, and then the original's libraries in the folder above. */
function copyWorkspaces(): string {
  const above = scratch.folder();
  const copy = join(above, "copy");
  symlinkSync(join(ROOT, "node_modules"), join(above, "node_modules"));
  for (const path of ["apps", "packages", "prisma", "scripts", "package.json", "tsconfig.json"]) {
    cpSync(join(ROOT, path), join(copy, path), { recursive: true });
  }
  mkdirSync(join(copy, "node_modules/@solveyard"), { recursive: true });
  for (const folder of ["apps", "packages"]) {
    for (const name of readdirSync(join(copy, folder))) {
      symlinkSync(join(copy, folder, name), join(copy, "node_modules/@solveyard", name));
    }
  }
  return copy;
}

function buildWithLamps(): string {
  const copy = copyWorkspaces();
  const solver = join(copy, "packages/solver/src");
  cpSync(join(ROOT, "test/kinds/lamps.ts"), join(solver, "lamps/index.ts"));
  const registry = readFileSync(join(solver, "registry.ts"), "utf8").replace("Kind[] = [", "Kind[] = [lamps, ");
  writeFileSync(join(solver, "registry.ts"), `import { lamps } from "./lamps/index.ts";\n${registry}`);
  execFileSync(process.execPath, ["--import", "tsx", "scripts/bundle.ts"], { cwd: copy });
  return join(copy, "dist/solveyard.js");
}

test("a new kind goes through upload, run, best known, compare and export", async () => {
  const command = buildWithLamps();
  const env = await settingsFor(hasServers ? "postgres" : "embedded", scratch);
  const service = new Running(["up", "--port", "0", "--workers", "1", "--no-demo"], { env, command });
  scratch.onClose(() => service.end("SIGKILL"));
  const api = new Api(await until("it serves", () => service.url));

  const rows = Array.from({ length: 16 }, (_, row) => row.toString(2).padStart(4, "0"));
  const collection = await api.upload(
    rows.map((row) => `lamps: ${row.replaceAll("1", "x").replaceAll("0", ".")}\n`).join(""),
  );
  expect(collection).toMatchObject({ kind: "lamps", total: 16, invalid: 0 });
  expect((await api.get("/kinds")).items[0]).toMatchObject({ measures: ["flips"], ruleOptions: ["busy"] });

  const wasteful = await api.run(collection, { solver: "wasteful" });
  const tidy = await api.run(collection, { solver: "tidy" });
  const busy = await api.run(collection, { solver: "tidy", options: { busy: true } });
  expect((await api.results(tidy))[7]).toMatchObject({ status: "solved", flips: 3, optimal: "flips", moves: null });
  expect((await api.get(`/runs/${tidy.id}/results?sort=flips&order=desc&limit=1`)).items).toMatchObject([{ flips: 4 }]);

  const best = async (query) => (await api.get(`/collections/${collection.id}/best?${query}`)).items;
  expect((await best("by=flips")).slice(0, 2)).toMatchObject([0, 1].map((flips) => ({ flips, runId: tidy.id })));
  expect((await best("busy=true"))[0]).toMatchObject({ flips: 2, runId: busy.id });

  const comparison = await api.get(`/compare?base=${wasteful.id}&head=${tidy.id}`);
  expect(comparison).toMatchObject({ lengths: [{ measure: "flips", longer: 0 }], counts: { shorter: 16 } });
  expect(await api.get(`/compare?base=${tidy.id}&head=${busy.id}`)).toMatchObject({
    contradictions: 0,
    counts: { longer: 0 },
  });

  const csv = parse(await api.text(`/runs/${wasteful.id}/export?format=csv`), { columns: true });
  expect(csv[7]).toMatchObject({ kind: "lamps", flips: "9" });
  const shown = await solveyard(["results", tidy.id, "--url", api.url], { command });
  expect(shown.stdout).toContain("1 flip (optimal)");
});
