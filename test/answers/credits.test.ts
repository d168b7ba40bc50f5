// Who is credited in what a server writes.
import { readFileSync } from "node:fs";
import { afterAll, beforeAll, expect, it } from "vitest";
import { type Platform, startPlatform } from "../support/platform.ts";
import { Scratch } from "../support/scratch.ts";

const scratch = new Scratch();
let platform: Platform;
beforeAll(async () => {
  platform = await startPlatform(scratch);
});
afterAll(() => scratch.close());

const SHED = "######\n#@$ .#\n######\n";
const DEAD = "#####\n#$ @#\n#  .#\n#####\n";

it("names the source of another upload's solution, and keeps its title and notes", async () => {
  const { id } = await platform.api.upload(
    `${SHED}\nFirst try\nRR\nSolver: by hand\nOn the train\n\n${DEAD}`,
    "theirs.sok",
  );
  const file = scratch.file("mine.sok", `Mine\r\n${SHED.replaceAll("\n", "\r\n")}`);
  const lines = [
    ...`Mine\n${SHED}\nSolution (First try)\nRR\nSolver: by hand\nNote: On the train`.split("\n"),
    `Source: "theirs.sok" (collection ${id}), uploaded`,
  ];
  for (const _ of [1, 2]) {
    expect(await platform.command(["improve", file, "--output", file])).toMatchObject({ status: 0 });
    expect(readFileSync(file, "utf8")).toBe(`${lines.join("\r\n")}\r\n\r\n`);
  }
});

it("keeps the header and each level's notes in an export that is filtered or sorted", async () => {
  const levels = `Copyright: Ours\nFree to share\n\nDead\n${DEAD}Author: One\n\nShed\n${SHED}Author: Two\nAn easy one.\n`;
  const run = await platform.api.run(await platform.api.upload(levels));
  const exported = async (...flags: string[]) =>
    (await platform.command(["results", run.id, "--format", "sok", ...flags])).stdout;
  const shed = `${SHED}Title: Shed\nStatus: solved\nAuthor: Two\nAn easy one.\n\nSolution\nRR\nSolver: auto\n\n`;
  expect(await exported("--status", "solved")).toBe(`Copyright: Ours\nFree to share\n\n${shed}`);
  const response = await fetch(`${platform.url}/api/v1/runs/${run.id}/export?format=sok&order=desc`);
  expect(await response.text()).toMatch(
    /^Copyright: Ours\n.*Title: Shed\n.*Author: Two.*Title: Dead\n.*Author: One\n\n$/s,
  );
});
