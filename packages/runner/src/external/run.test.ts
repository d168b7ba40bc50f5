import { spawn } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { BUILT_IN } from "@solveyard/built-in-kinds";
import type { Limits } from "@solveyard/solver";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { Family } from "./family.ts";
import { isInstalled, loadExternalSolvers, runExternal } from "./index.ts";
import { KEPT_LOG_BYTES } from "./log.ts";
import { parseCpuTime, psTable, systemTable } from "./process-table.ts";
import { scratchFolder, writeConfig } from "./testing/configs.ts";

const FORMULA = "p cnf 3 2\n1 2 0\n-1 0\n";
const LIMITS = { timeMs: 30_000, memoryBytes: 2 ** 30, states: Infinity };
const TEXT = { format: "text", solution: "^model (.*)", unsolvable: "^none", gaveUp: "^tired" };
/** What becomes of the claim that `FORMULA` has no model. */
const REFUTED = { status: "error", evidence: "checked", message: expect.stringContaining("no solution is false") };
const SOLVE = "echo s SATISFIABLE; echo v -1 2 3 0";
const SPIN = "while :; do :; done";
const PATIENCE = { timeout: 30_000 };

function run(script: string, fields = {}, limits: Partial<Limits> = {}, settings = {}) {
  const { signal } = new AbortController();
  const [solver] = loadExternalSolvers(BUILT_IN, writeConfig([{ command: ["sh", "-c", script], ...fields }]));
  const sat = BUILT_IN.find("sat");
  return runExternal(solver, sat, sat.load(FORMULA), {
    limits: { ...LIMITS, ...limits },
    seed: 7,
    signal,
    ...settings,
  });
}

/** A process that has ended but that nobody has waited for holds no memory. */
function isAlive(pid: number) {
  return systemTable()
    .list(new Set())
    .some((row) => row.pid === pid && row.residentBytes() > 0);
}

/** A file in which a script leaves a line for the test. */
function mailbox() {
  const path = join(scratchFolder(), "note");
  const read = () => vi.waitUntil(() => existsSync(path) && readFileSync(path, "utf8").trim(), PATIENCE);
  return { path, read };
}

async function expectGone(pid: string) {
  expect(pid).toMatch(/^\d+$/);
  await vi.waitUntil(() => !isAlive(Number(pid)), PATIENCE);
}

describe("an external solver's answer", () => {
  it.each([
    ["printf 'c hello\\ns SATISFIABLE\\nv -1\\nv 2 3 0\\n'; exit 10", { status: "solved", solution: "-1 2 3" }],
    ["echo noise; printf 'SAT\\r\\n-1 2 0\\r\\n' > {output}", { status: "solved", solution: "-1 2 -3" }],
    ["echo s UNSATISFIABLE; exit 20", REFUTED],
    ["echo s UNKNOWN", { status: "gave-up", limit: null }],
    ["echo c UNKNOWN", { status: "gave-up", limit: null }],
    ["echo s UNSATISFIABLE; echo c UNKNOWN", REFUTED],
  ])("is read from %j", async (script, expected) => {
    expect(await run(script)).toMatchObject(expected);
  });

  it.each([
    ["echo model 1 1 1; echo model -1 2 3", { status: "solved", solution: "-1 2 3" }],
    ["echo none", REFUTED],
    ["echo tired", { status: "gave-up", limit: null }],
  ])("is read by pattern from %j", async (script, expected) => {
    expect(await run(script, { answer: TEXT })).toMatchObject(expected);
  });

  it.each([
    ["printf 's SATISFIABLE\\nv 1 2 3 0\\n'", "the checker rejected the solution: clause 2 (-1) is false"],
    ["printf 'what\\000is\\001it'", "mine gave no answer in the declared form; its last output: what is it"],
    ["echo s UNSATISFIABLE; echo oops >&2; exit 3", "mine exited with status 3; its last output: oops"],
    ["kill -s TERM $$", "mine was ended by SIGTERM"],
  ])("is an error after %j", async (script, message) => {
    expect(await run(script)).toMatchObject({ status: "error", message });
  });

  it.each([
    ["echo model -1 2 3", { status: "solved", solution: "-1 2 3", evidence: "checked", limit: null }],
    ["echo model -1 2 3; printf 'model -1'", { status: "solved", solution: "-1 2 3" }],
    ["echo model 1 2 3", { status: "gave-up", limit: "time", solution: null }],
    ["echo none", { status: "gave-up", limit: "time", evidence: null }],
  ])("counts only a valid solution if the program runs on to its limit after %j", async (script, expected) => {
    expect(await run(`${script}; ${SPIN}`, { answer: TEXT }, { timeMs: 200 })).toMatchObject(expected);
  });

  it("is an error if the program is missing", async () => {
    const { message } = await run("", { command: ["no-such-solver"] });
    expect(message).toBe('cannot run mine: the program "no-such-solver" was not found');
  });

  it("carries the explored count, to which the state limit applies", async () => {
    const args = ["echo nodes 1,234 >&2; echo s UNSATISFIABLE", { explored: "nodes ([\\d,]+)" }] as const;
    expect(await run(...args)).toMatchObject({ ...REFUTED, explored: 1234 });
    expect(await run(...args, { states: 1000 })).toMatchObject({ status: "gave-up", limit: "states" });
  });
});

describe("an external solver's options, counters and log", () => {
  const options = { weight: { default: 1, max: 9 }, mode: { default: "fast" }, deep: { default: false } };
  const echo = (given) => run("echo {option:weight} {option:mode} {option:deep}", { options }, {}, { options: given });

  it("puts the options' values, or their defaults, into the command", async () => {
    expect((await echo({ weight: "2.5" })).log).toBe("2.5 fast false\n");
    expect((await echo({ mode: "Slow", deep: "true" })).log).toBe("1 Slow true\n");
  });

  it.each([{ weight: 10 }, { mode: "a b" }, { mode: "--flag" }, { mode: "../x" }, { mode: "$HOME" }, { other: 1 }])(
    "does not start with %j",
    async (given) => {
      const result = await echo(given);
      expect([result.status, result.log]).toEqual(["error", undefined]);
      expect(result.message).toContain(`option "${Object.keys(given)[0]}"`);
    },
  );

  it("reads the declared counters, of a search that is stopped too", async () => {
    const stats = { restarts: "^restarts (.*)", rate: "^rate (.*)", absent: "^absent (.*)" };
    const result = await run(`echo restarts 1,200; echo rate 0.5 >&2; ${SPIN}`, { stats }, { timeMs: 50 });
    expect([result.limit, result.stats]).toEqual(["time", { restarts: 1200, rate: 0.5 }]);
  });

  it("keeps the start and the end of a long log", async () => {
    const { log } = await run("seq 200000; echo careful >&2");
    expect(log).toMatch(/^1\n2\n.*\n\[1,026,751 bytes left out\]\n.*\n200000\n\[standard error\]\ncareful\n$/s);
    expect(log.length).toBeLessThan(2 * KEPT_LOG_BYTES + 100);
  });

  it("gives the version that ran, though the program has changed since it was declared", async () => {
    const folder = scratchFolder();
    const sat = BUILT_IN.find("sat");
    writeFileSync(join(folder, "solve.sh"), "echo 1");
    const config = writeConfig([{ command: ["sh", "./solve.sh"] }], folder);
    const [solver] = loadExternalSolvers(BUILT_IN, config);
    writeFileSync(join(folder, "solve.sh"), "echo 22");
    const settings = { limits: LIMITS, seed: 1, signal: new AbortController().signal };
    const { solverVersion } = await runExternal(solver, sat, sat.load(FORMULA), settings);
    expect(solverVersion).not.toBe(solver.version);
    expect(solverVersion).toBe(loadExternalSolvers(BUILT_IN, config)[0].version);
  });
});

describe("an external solver's surroundings", () => {
  it("are a fresh folder with the puzzle, which is removed afterwards", async () => {
    const note = mailbox();
    await run(`(pwd; ls; echo {seed} {timeLimitSeconds} {memoryLimitMb}; cat {input} -) > ${note.path}`);
    const [folder, ...rest] = (await note.read()).split("\n");
    expect(rest.join("\n")).toBe(`puzzle.cnf\n7 30 1024\n${FORMULA}${FORMULA.trim()}`);
    expect(existsSync(folder)).toBe(false);
  });

  it("hold none of the worker's secrets", async () => {
    for (const name of ["DATABASE_URL", "REDIS_URL", "SOLVEYARD_TOKEN", "PGPASSWORD"]) vi.stubEnv(name, "made-up");
    onTestFinished(() => void vi.unstubAllEnvs());
    const note = mailbox();
    await run(`env > ${note.path}`, { env: { THREADS: "1" } });
    expect(await note.read()).toContain("THREADS=1");
    expect(await note.read()).not.toContain("made-up");
  });

  it("pass arguments as they are written", async () => {
    const { message } = await run("", { command: ["echo", "$HOME; *"] });
    expect(message).toMatch(/its last output: \$HOME; \*$/);
  });
});

describe("an external solver's limits", () => {
  it("count the CPU time of its children, and end them", async () => {
    const note = mailbox();
    const result = await run(`(${SPIN}) & echo $! > ${note.path}; wait`, {}, { timeMs: 100 });
    expect(result).toMatchObject({ status: "gave-up", limit: "time" });
    expect(result.cpuMs).toBeGreaterThan(100);
    await expectGone(await note.read());
  });

  it("do not count waiting as CPU time, up to the backstop", async () => {
    expect((await run(`sleep 0.4; ${SOLVE}`, {}, { timeMs: 200 })).status).toBe("solved");
    expect(await run("sleep 600", {}, { timeMs: 50 })).toMatchObject({
      status: "gave-up",
      limit: "time",
      backstop: true,
    });
  });

  it.runIf(process.platform === "linux").each(["cd /;", "env -i"])("count a daemon (%s), and end it", async (how) => {
    const note = mailbox();
    const daemon = `(${how} setsid sh -c 'echo $$ > ${note.path}; ${SPIN}' <&- >&- 2>&- &)`;
    const result = await run(`${daemon}; sleep 600`, {}, { timeMs: 300 });
    expect([result.status, result.limit, result.backstop]).toEqual(["gave-up", "time", undefined]);
    await expectGone(await note.read());
  });

  it("stand still while it is suspended, the backstop included", async () => {
    const until = performance.now() + 2500;
    const isSuspended = () => performance.now() < until;
    const result = await run(`sleep 0.3; ${SOLVE}`, {}, { timeMs: 50 }, { isSuspended });
    expect(isSuspended()).toBe(false);
    expect(result.status).toBe("solved");
    expect(result.wallMs).toBeLessThan(2000);
  });

  it("count the memory of its children", async () => {
    const hog = "globalThis.kept = Buffer.alloc(2e8, 1); setTimeout(() => kept, 6e5)";
    const result = await run(`'${process.execPath}' -e '${hog}'; true`, {}, { memoryBytes: 1.5e8 });
    expect(result).toMatchObject({ status: "gave-up", limit: "memory" });
    expect(result.peakBytes).toBeGreaterThan(1.5e8);
  });

  it.each(["yes", "yes >&2", "yes > {output}"])("cap the output of %j", async (script) => {
    expect((await run(script, { maxOutputMb: 1 })).message).toBe("mine printed more than its limit of 1 MB");
  });

  it("end what it leaves running", async () => {
    const note = mailbox();
    expect((await run(`sleep 600 & echo $! > ${note.path}; ${SOLVE}`)).status).toBe("solved");
    await expectGone(await note.read());
  });

  it("end a child in another process group when the run is aborted", async () => {
    const note = mailbox();
    const stop = new AbortController();
    const parent = `const { pid } = child_process.spawn("sleep", ["600"], { detached: true });
      fs.writeFileSync(${JSON.stringify(note.path)}, String(pid))`;
    const result = run("", { command: [process.execPath, "-e", parent] }, {}, { signal: stop.signal });
    const pid = await note.read();
    expect(isAlive(Number(pid))).toBe(true);
    stop.abort();
    expect((await result).message).toBe("mine was stopped before it had finished");
    await expectGone(pid);
  });

  it("hold even if the process that runs it is killed", async () => {
    const note = mailbox();
    const config = writeConfig([{ command: ["sh", "-c", `sleep 0.2; echo $$ "$PWD" > ${note.path}; sleep 600`] }]);
    const host = spawn(process.execPath, [
      "--import",
      "tsx",
      fileURLToPath(new URL("testing/host.ts", import.meta.url)),
      config,
    ]);
    const [pid, folder] = (await note.read()).split(" ");
    host.kill("SIGKILL");
    await expectGone(pid);
    await vi.waitUntil(() => !existsSync(folder), PATIENCE);
  });
});

describe("measuring with ps", () => {
  it("finds a group's memory", async (context) => {
    const [ps] = loadExternalSolvers(BUILT_IN, writeConfig([{ command: ["ps"] }]));
    context.skip(!isInstalled(ps), "ps is not installed");
    const { pid } = spawn("sleep", ["600"], { detached: true, stdio: "ignore" });
    const family = new Family(pid, psTable, scratchFolder());
    family.sample();
    family.kill();
    expect(family.peakBytes).toBeGreaterThan(0);
    await expectGone(String(pid));
  });

  it("reads the times of Linux and of macOS", () => {
    expect(["00:00:07", "1:02.50", "1-02:00:00"].map(parseCpuTime)).toEqual([7000, 62_500, 93_600_000]);
  });
});
