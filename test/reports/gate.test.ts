// The gate of a CI job, from a real solver's fault to the exit status.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { ONE_PUSH } from "../support/levels.ts";
import { faultsThroughFiles, faultsThroughServer } from "../support/planted-faults.ts";
import { settingsFor, startPlatform } from "../support/platform.ts";
import { isStopped } from "../support/processes.ts";
import { Scratch } from "../support/scratch.ts";
import { hasServers } from "../support/servers.ts";
import { until } from "../support/wait.ts";

const scratch = new Scratch();
afterAll(() => scratch.close());

const misjudged = (faults) => faults.filter(({ truth, said }) => said !== truth);

test("each planted fault gets its verdict through files", async () => {
  const faults = await faultsThroughFiles(scratch);
  expect(faults).toHaveLength(6);
  expect(misjudged(faults)).toEqual([]);
});

test("each planted fault gets its verdict through a server", async () => {
  const faults = await faultsThroughServer(scratch, await settingsFor(hasServers ? "postgres" : "embedded", scratch));
  expect(faults).toHaveLength(8);
  expect(misjudged(faults)).toEqual([]);
});

test("a program whose own deadline passes while it is suspended runs again", async () => {
  const answer = { format: "text", solution: "^solution (.*)$", gaveUp: "^tired" };
  const solvers = [{ name: "timed", kind: "sokoban", version: "1", command: ["sh", "./timed.sh"], answer }];
  const home = scratch.folder({
    "solvers.json": JSON.stringify({ solvers }),
    "timed.sh": `cd "$(dirname "$0")"
      if [ -e started ]; then echo solution R; exit; fi
      echo $$ > pid; touch started; until [ -e late ]; do sleep 0.1; done; echo tired`,
  });
  const { api } = await startPlatform(scratch, { flags: ["--no-demo", "--solvers", join(home, "solvers.json")] });
  const run = await api.start(await api.upload(ONE_PUSH), { solver: "timed", timeLimitMs: 60_000 });
  await until("the program starts", () => existsSync(join(home, "started")));
  await api.send("POST", `/runs/${run.id}/pause`);
  await until("it is suspended", () => isStopped(Number(readFileSync(join(home, "pid"), "utf8"))));
  writeFileSync(join(home, "late"), "");
  await api.send("POST", `/runs/${run.id}/resume`);
  expect((await api.waitFor(run)).counts).toMatchObject({ solved: 1 });
});
