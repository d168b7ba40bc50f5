// One embedded server in a tight place: a long TMPDIR, a backup that is suspended, and a disk that fills.
import { existsSync, mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { Api } from "../support/api.ts";
import { Running, solveyard, startService } from "../support/command.ts";
import { ENDLESS, easyLevels, fileOf } from "../support/levels.ts";
import { Scratch } from "../support/scratch.ts";
import { migratedFolder } from "../support/stores.ts";
import { until } from "../support/wait.ts";

describe.skipIf(process.platform === "win32")("an embedded server", () => {
  const scratch = new Scratch();
  const files = scratch.folder();
  const model = fileURLToPath(new URL("small-disk.cjs", import.meta.url));
  const env = {
    NODE_OPTIONS: `--require ${JSON.stringify(model)}`,
    MODEL_FREE_MB: join(files, "free"),
    TMPDIR: join(files, "long".repeat(30)),
  };
  let [data, service, api] = [];
  const up = () => ["up", "--no-demo", "--port", "0", "--workers", "1", "--data", data];
  const backup = () => ["backup", join(files, "saved"), "--force", "--data", data];

  function setFreeMb(megabytes) {
    writeFileSync(join(files, "next"), String(megabytes));
    renameSync(join(files, "next"), env.MODEL_FREE_MB);
  }

  beforeAll(async () => {
    mkdirSync(env.TMPDIR);
    setFreeMb(10_000);
    data = await migratedFolder(scratch);
    service = await startService(scratch, up(), env);
    api = new Api(service.url);
  });
  afterAll(() => scratch.close());

  test("has its socket in a private folder, however long TMPDIR is", () => {
    const socket = readFileSync(join(data, "owner"), "utf8");
    expect([statSync(socket).isSocket(), statSync(dirname(socket)).mode & 0o777]).toEqual([true, 0o700]);
  });

  test("goes on beside a suspended backup, which copies again when it is resumed", async () => {
    const MODEL_SUSPEND = join(files, "suspended");
    const saving = new Running(backup(), { env: { ...env, MODEL_SUSPEND } });
    scratch.onClose(() => saving.end("SIGKILL"));
    await until("the backup is suspended", () => existsSync(MODEL_SUSPEND));
    expect((await api.run(await api.upload(easyLevels(5)))).counts.solved).toBe(5);
    expect(await saving.end("SIGCONT")).toMatchObject({ status: 0, stderr: expect.stringContaining("5 results") });
  });

  test("takes no work while the disk is nearly full, and goes on when there is room", async () => {
    const spare = await api.upload(easyLevels(6));
    const run = await api.start(await api.upload(fileOf(...Array(4).fill(ENDLESS))), {
      solver: "bfs",
      timeLimitMs: 200,
    });
    await api.send("POST", `/runs/${run.id}/pause`);
    setFreeMb(100);
    const cause = "is nearly full (100 MB free)";
    await expect(api.upload(easyLevels(7))).rejects.toThrow(cause);
    await expect(api.start({ id: run.collectionId })).rejects.toThrow(cause);
    await until("the worker takes no job", async () => (await api.get("/workers")).items[0].queues.length === 0);
    expect((await api.send("POST", `/runs/${run.id}/resume`)).id).toBe(run.id);
    expect((await api.get(`/runs/${run.id}`)).waiting).toContain(cause);
    expect(await solveyard(backup(), { env })).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
    await api.send("DELETE", `/collections/${spare.id}?purge=true`);
    setFreeMb(10_000);
    expect(await api.waitFor(run)).toMatchObject({ state: "finished", counts: { "gave-up": 4 } });
  });

  test("names a full disk as it ends, and so do the next start and a backup", async () => {
    setFreeMb(0);
    const named = { status: 2, stderr: expect.stringContaining(`the disk that holds ${data} is full (0 MB free)`) };
    expect(await service.ended).toMatchObject(named);
    expect(await solveyard(up(), { env })).toMatchObject(named);
    expect(await solveyard(backup(), { env })).toMatchObject(named);
    setFreeMb(10_000);
    expect((await solveyard(backup(), { env })).stderr).toContain("9 results");
  });
});
