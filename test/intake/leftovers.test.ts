import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { temporaryPrefix } from "@solveyard/intake";
import { expect, onTestFinished, test } from "vitest";

test("what ended processes left is removed, and nothing else", () => {
  const folder = mkdtempSync(join(tmpdir(), "leftovers-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const own = basename(temporaryPrefix(folder, "input"));
  const of = (pid) => own.replace(/\d+-$/, `${pid}-`);
  const ended = spawnSync(process.execPath, ["--version"]).pid;
  const foreign = `solveyard-input-00000000-${ended}-`;
  const cases = [
    [`${own}now`, 0, true],
    [`${own}before-a-restart`, 1, false],
    [`${of(process.ppid)}living`, 30, true],
    [`${of(ended)}killed`, 0, false],
    [`${foreign}recent`, 6, true],
    [`${foreign}old`, 8, false],
    ["solveyard-2026-01-01.backup", 30, true],
  ];
  for (const [name, days] of cases) {
    mkdirSync(join(folder, name));
    writeFileSync(join(folder, name, "0"), "");
    const time = Date.now() / 1000 - days * 86_400;
    utimesSync(join(folder, name), time, time);
  }
  temporaryPrefix(folder, "backup");
  expect(readdirSync(folder).sort()).toEqual(cases.flatMap(([name, , stays]) => (stays ? name : [])).sort());
});
