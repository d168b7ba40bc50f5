// The library's solvers in a real Chromium, whose main thread bounds what WebAssembly it compiles without waiting.
import { readFileSync } from "node:fs";
import { chromium } from "playwright-core";
import { build } from "rolldown";
import { expect, onTestFinished, test } from "vitest";
import { executablePath } from "../support/chromium.ts";
import { hasBrowser } from "./browser.ts";

test.skipIf(!hasBrowser)("a page refutes a formula, and checks the proof", async () => {
  const { exports } = JSON.parse(readFileSync("package.json", "utf8"));
  const output = { format: "iife", name: "solveyard" } as const;
  const [{ code }] = (await build({ input: exports["."].default, platform: "browser", write: false, output })).output;
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu"] });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.addScriptTag({ content: code });
  const result = await page.evaluate(
    (text) => {
      const { attempt, findKind, textSource } = window.solveyard;
      const sat = findKind("sat");
      const [{ puzzle }] = sat.parse(textSource(text), { puzzlesLeft: 1, maxPuzzles: 1 });
      return attempt(sat, sat.solvers[0], puzzle, { options: { proof: true } });
    },
    readFileSync("examples/sat/pigeons.cnf", "utf8"),
  );
  expect(result).toMatchObject({ status: "unsolvable", proofChecked: true });
});
