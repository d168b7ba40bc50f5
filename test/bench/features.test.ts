// The suite `features` has a row for whatever the product offers.
import { readFileSync } from "node:fs";
import { afterAll, expect, test } from "vitest";
import { FEATURES } from "../../bench/features/index.ts";
import * as library from "../../packages/library/src/index.ts";
import { solveyard } from "../support/command.ts";
import { startPlatform } from "../support/platform.ts";
import { Scratch } from "../support/scratch.ts";

const scratch = new Scratch();
afterAll(() => scratch.close());

/** Those of the wanted names with which no row starts. A part of a name that starts with `:` or `{` stands for any. */
function untimed(wanted: string[]) {
  expect(wanted.length).toBeGreaterThan(5);
  return wanted.filter((name) => {
    const pattern = new RegExp(`^${name.replace(/:\w+|\{\w+\}/g, "[^/ ]+")}($|[ ?(])`);
    return !FEATURES.some((feature) => pattern.test(feature.name));
  });
}

test("every command is timed", async () => {
  const { stdout } = await solveyard(["--help"]);
  const names = [...stdout.matchAll(/^ {2}([a-z]+) /gm)].map(([, name]) => `solveyard ${name}`);
  expect(untimed(names)).toEqual(["solveyard help"]);
});

test("every route is timed", async () => {
  const { api } = await startPlatform(scratch);
  const { paths } = await api.get("/openapi.json");
  const routes = Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${path.replace("/api/v1", "")}`),
  );
  expect(untimed(routes)).toEqual([]);
});

test("every function of the library is timed", () => {
  const names = Object.keys(library).filter((name) => /^[a-z]/.test(name));
  expect(untimed(names.map((name) => `library (.*, )?${name}`))).toEqual([]);
});

test("every page is timed", () => {
  const views = readFileSync(new URL("../../apps/web/src/views.tsx", import.meta.url), "utf8");
  expect(untimed([...views.matchAll(/<Route path="(\/[^"]+)"/g)].map(([, path]) => `page ${path}`))).toEqual([]);
});
