import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { Cluster } from "../support/cluster.ts";
import { CORNERED, fileOf, ONE_PUSH } from "../support/levels.ts";
import { Scratch } from "../support/scratch.ts";
import { hasServers } from "../support/servers.ts";

/** Solves ONE_PUSH. On any other level it kills the solver process that started it, or that one's worker. */
const KILLER = `import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
const [victim, input] = process.argv.slice(2);
const worker = () => Number(execFileSync("ps", ["-o", "ppid=", "-p", String(process.ppid)]));
if (readFileSync(input, "utf8").includes("@$.")) console.log("solution R");
else process.kill(victim === "worker" ? worker() : process.ppid, "SIGKILL");
`;

describe.skipIf(!hasServers)("a user's own solver in the queue", () => {
  const scratch = new Scratch();
  let cluster: Cluster<{ url: string }>;

  beforeEach(async () => {
    cluster = await Cluster.onSharedPostgres(scratch);
    await cluster.startApi();
  });
  afterEach(() => scratch.close());

  function declare(victim: string) {
    const solver = {
      name: "killer",
      kind: "sokoban",
      version: "7",
      command: [process.execPath, "./killer.mjs", victim, "{input}"],
      answer: { format: "text", solution: "^solution (.*)$" },
    };
    const folder = scratch.folder({ "killer.mjs": KILLER, "solvers.json": JSON.stringify({ solvers: [solver] }) });
    return ["--solvers", join(folder, "solvers.json")];
  }

  async function outcomes(run) {
    return (await cluster.api.results(run)).map(({ status, message }) => [status, message]);
  }

  const solved = ["solved", null];

  test("goes only to a worker that has it, and the run says so meanwhile", async () => {
    const { api } = cluster;
    const flags = declare("solver");
    await (await cluster.startWorker(...flags)).end("SIGTERM");
    await cluster.startWorker();
    const collection = await api.upload(ONE_PUSH);
    const run = await api.start(collection, { solver: "killer" });
    await api.run(collection);
    const waiting = "no worker that is online has the solver killer";
    expect(await api.get(`/runs/${run.id}`)).toMatchObject({ state: "queued", waiting });
    await cluster.startWorker(...flags);
    expect(await api.waitFor(run)).toMatchObject({
      solverVersions: [expect.stringMatching(/^7\+/)],
      counts: { solved: 1 },
    });
  });

  test("a puzzle that kills its solver process every time is one error, and its neighbours are solved", async () => {
    const { api } = cluster;
    await cluster.startWorker(...declare("solver"));
    const levels = fileOf(ONE_PUSH, ONE_PUSH, CORNERED, ONE_PUSH, ONE_PUSH);
    const run = await api.run(await api.upload(levels), { solver: "killer" });
    const died = ["error", expect.stringContaining("died 3 times")];
    expect(await outcomes(run)).toEqual([solved, solved, died, solved, solved]);
    expect(run).toMatchObject({ state: "finished", incomplete: true });
  });

  test("so is a puzzle that kills its whole worker every time", { timeout: 400_000 }, async () => {
    const { api } = cluster;
    cluster.env.SOLVEYARD_LEASE_MS = "2000";
    const flags = declare("worker");
    let worker = await cluster.startWorker(...flags);
    const levels = fileOf(ONE_PUSH, ONE_PUSH, CORNERED, ONE_PUSH);
    let run = await api.start(await api.upload(levels), { solver: "killer" });
    for (;;) {
      run = await api.waitFor(run, ({ state }) => state === "finished" || worker.child.signalCode !== null);
      if (run.state === "finished") break;
      worker = await cluster.startWorker(...flags);
    }
    expect(await outcomes(run)).toEqual([
      solved,
      solved,
      ["error", expect.stringContaining("workers in turn")],
      solved,
    ]);
  });
});
