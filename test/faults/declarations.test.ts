import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { commitFiles } from "../../packages/runner/src/external/testing/repository.ts";
import { jsonLines, solveyard } from "../support/command.ts";
import { fileOf, NO_PLAYER, ONE_PUSH } from "../support/levels.ts";
import { type Platform, startPlatform } from "../support/platform.ts";
import { Scratch } from "../support/scratch.ts";
import { until } from "../support/wait.ts";

const PIGEONS = "examples/sat/pigeons.cnf";
const SOKOBAN = {
  kind: "sokoban",
  version: "1",
  answer: { format: "text", solution: "^solution (.*)$", gaveUp: "^tired" },
};
const SAT = { kind: "sat", version: "1", answer: { format: "dimacs" } };

describe("users' own solvers, in daily use", () => {
  const scratch = new Scratch();
  const folder = scratch.folder({ "mine.sh": "echo solution R" });
  const repository = scratch.folder();
  const file = join(folder, "solvers.json");
  const solvers = [
    { ...SOKOBAN, name: "mine", command: ["sh", "./mine.sh"] },
    {
      ...SOKOBAN,
      name: "lucky",
      command: ["sh", "-c", "case {seed} in 1) echo tired;; 2) sleep 600;; 3) echo solution R;; *) echo tired;; esac"],
    },
    {
      ...SOKOBAN,
      name: "built",
      command: ["sh", "./solver.sh"],
      source: { git: repository, build: ["sh", "build.sh"] },
    },
    { ...SAT, name: "liar", command: ["sh", "-c", "echo 0 > {proof}; echo s UNSATISFIABLE"] },
    { ...SAT, name: "cadical", command: ["cadical", "{input}", "{proof}"] },
  ];
  const declare = (...more) => writeFileSync(file, JSON.stringify({ solvers: [...solvers, ...more] }));
  let platform: Platform;
  let api: Platform["api"];
  let level: { id: string };

  beforeAll(async () => {
    declare();
    platform = await startPlatform(scratch, { flags: ["--no-demo", "--solvers", file] });
    api = platform.api;
    level = await api.upload(ONE_PUSH);
  });
  afterAll(() => scratch.close());

  const resultOf = async (settings, collection = level) => (await api.results(await api.run(collection, settings)))[0];
  const refusalOf = (settings) => api.start(level, settings).catch((error) => error.message);

  test("a rebuilt program shows as a new version, and a broken file changes nothing", async () => {
    const before = await resultOf({ solver: "mine" });
    writeFileSync(join(folder, "mine.sh"), "echo tired");
    writeFileSync(file, "{");
    await until("the fault shows", async () => (await api.get("/workers")).items[0].solversFault.includes("not JSON"));
    const after = await resultOf({ solver: "mine" });
    expect([before.status, after.status]).toEqual(["solved", "gave-up"]);
    expect(after.solverVersion).not.toBe(before.solverVersion);
  });

  test("a new declaration is picked up, with its options, counters and log", async () => {
    const command = ["sh", "-c", "echo weight {option:weight}; echo solution R"];
    declare({
      ...SOKOBAN,
      name: "tuned",
      command,
      options: { weight: { default: 1 } },
      stats: { weight: "^weight (.*)" },
    });
    const run = await api.waitFor(
      await until("it is known", () => api.start(level, { solver: "tuned", options: { weight: 7 } })),
    );
    expect(await api.results(run)).toMatchObject([{ status: "solved", stats: { weight: 7 }, hasLog: true }]);
    expect((await platform.command(["log", run.id, "1"])).stdout).toBe("weight 7\nsolution R\n");
    expect((await api.fetch(`/runs/${run.id}/results/1/proof`)).status).toBe(404);
    expect(await refusalOf({ solver: "tuned", options: { weight: "heavy" } })).toContain("must be a number");
  });

  test("a revision is built, and a failed build fails its run with the log", async () => {
    const good = commitFiles(repository, { "build.sh": "echo echo solution R > solver.sh" });
    commitFiles(repository, { "build.sh": "echo 'solver.c:3: oops'; exit 1" });
    const solverVersion = expect.stringContaining(good.slice(0, 12));
    expect(await resultOf({ solver: "built", revision: "main~1" })).toMatchObject({ status: "solved", solverVersion });
    const failed = await api.run(await api.upload(fileOf(ONE_PUSH, NO_PLAYER, ONE_PUSH)), { solver: "built" });
    const error = { status: "error", message: expect.stringMatching(/^the build of commit \w+ failed.*oops$/) };
    expect(await api.results(failed)).toMatchObject([error, { status: "invalid" }, error]);
    expect(await api.text(`/runs/${failed.id}/results/3/log`)).toBe("solver.c:3: oops\n");
    expect(await refusalOf({ solver: "built", revision: "--help" })).toContain("is no revision");
    expect(await refusalOf({ revision: "main" })).toContain("takes no revision");
  });

  test("a race gives the first answer with its seed, here and on workers", async () => {
    const won = { status: "solved", seed: 3 };
    const twice = await api.upload(fileOf(ONE_PUSH, ONE_PUSH));
    const run = await api.run(twice, { solver: "lucky", race: 3, timeLimitMs: 3_600_000 });
    expect(await api.results(run)).toMatchObject([won, won]);
    expect(await resultOf({ solver: "lucky", race: 3, seed: 4 })).toMatchObject({ status: "gave-up" });
    expect(await refusalOf({ solver: "mine", race: 2 })).toContain("has no {seed}");
    const flags = [
      "--solvers",
      file,
      "--solver",
      "lucky",
      "--race",
      "3",
      "--jobs",
      "2",
      "--time-limit",
      "1h",
      "--json",
    ];
    const { stdout } = await solveyard(["solve", "-", ...flags], { input: fileOf(ONE_PUSH, ONE_PUSH) });
    expect(jsonLines(stdout)).toMatchObject([won, won]);
  });

  test("a checked proof is kept and can be checked again, and a false one is an error", async () => {
    const pigeons = await api.upload(readFileSync(PIGEONS), "pigeons.cnf");
    const run = await api.run(pigeons, { options: { proof: true } });
    expect(await api.results(run)).toMatchObject([{ status: "unsolvable", proofChecked: true }]);
    const proofs = join(scratch.folder(), "proofs");
    await solveyard(["solve", PIGEONS, "--proofs", proofs]);
    expect(await api.text(`/runs/${run.id}/results/1/proof`)).toBe(readFileSync(join(proofs, "1.drat"), "utf8"));
    expect((await solveyard(["verify", PIGEONS, "--proof", join(proofs, "1.drat")])).status).toBe(0);
    expect(await resultOf({ solver: "liar" }, pigeons)).toMatchObject({
      status: "error",
      message: expect.stringContaining("rejected the proof"),
    });
  });

  test("CaDiCaL's proof is checked", async (context) => {
    context.skip(!(await api.get("/solvers")).items.some(({ name }) => name === "cadical"), "cadical is not installed");
    const pigeons = await api.upload(readFileSync(PIGEONS), "pigeons.cnf");
    const proven = { status: "unsolvable", proofChecked: true, warnings: [] };
    expect(await resultOf({ solver: "cadical" }, pigeons)).toMatchObject(proven);
  });
});
