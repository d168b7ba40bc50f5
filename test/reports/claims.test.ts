// A program that only ever prints "no solution" wins nothing, on a server or in files, unless its claims are trusted.
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { type Platform, startPlatform } from "../support/platform.ts";
import { Scratch } from "../support/scratch.ts";
import { printed, tooManyPigeons } from "./fixtures.ts";

const scratch = new Scratch();
let platform: Platform;
const runs = { collection: "", honest: "", pessimist: "" };
const files = { honest: "", pessimist: "" };

beforeAll(async () => {
  const solvers = Object.entries({ honest: "UNKNOWN", pessimist: "UNSATISFIABLE" }).map(([name, word]) => ({
    ...{ name, kind: "sat", version: "1" },
    ...{ command: ["sh", "-c", `echo s ${word}`], answer: { format: "dimacs" } },
  }));
  const env = { SOLVEYARD_SOLVERS: scratch.file("solvers.json", JSON.stringify({ solvers })) };
  platform = await startPlatform(scratch, { way: "embedded", env });
  const collection = await platform.api.upload(tooManyPigeons(14));
  runs.collection = collection.id;
  for (const solver of ["honest", "pessimist"]) {
    runs[solver] = (await platform.api.run(collection, { solver })).id;
    files[solver] = scratch.file("run.jsonl", (await platform.command(["results", runs[solver], "--json"])).stdout);
  }
});
afterAll(() => scratch.close());

const first = async (...args: string[]) => (await printed(platform, args))[0];

describe.each([
  ["runs", runs],
  ["files", files],
])("an unconfirmed claim in %s", (_, named) => {
  it("makes no verdict better, unless it is trusted", async () => {
    const compare = (...flags: string[]) => first("compare", named.honest, named.pessimist, ...flags);
    expect(await compare()).toMatchObject({ verdict: "same", gained: 0, unconfirmed: { base: 0, head: 1 } });
    expect(await compare("--trust-claims")).toMatchObject({ verdict: "better", gained: 1 });
    expect(await compare("--trust-claims", "--list", "gained")).toMatchObject({ head: { evidence: "claimed" } });
  });

  it("is not answered in a comparison, unless it is trusted", async () => {
    const text = async (...flags: string[]) =>
      (await platform.command(["compare", named.honest, named.pessimist, ...flags])).stdout;
    expect(await text()).toMatch(/^Head .* 0 of 1 \(1 unconfirmed\)$/m);
    expect(await text("--trust-claims")).toMatch(/^Head .* 1 of 1$/m);
  });

  it("is not answered in a report, unless it is trusted", async () => {
    const row = async (...flags: string[]) => (await first("report", named.pessimist, named.honest, ...flags)).rows[0];
    expect(await row()).toMatchObject({ solver: "pessimist", answered: 0, unconfirmed: 1 });
    expect(await row("--trust-claims")).toMatchObject({ solver: "pessimist", answered: 1, unconfirmed: 0 });
  });
});

it("history charges an unconfirmed claim as no answer, unless it is trusted", async () => {
  const latest = (...flags: string[]) => first("history", runs.collection, "--limit", "1", ...flags);
  const item = await latest();
  expect(item).toMatchObject({ answered: 0, unconfirmed: 1, par2Ms: expect.closeTo(2 * item.timeLimitMs) });
  expect(await latest("--trust-claims")).toMatchObject({ answered: 1, unconfirmed: 0 });
});
