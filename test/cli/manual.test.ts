// The manual's links lead somewhere, and each page's first example does what it says.
import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { afterEach, expect, test } from "vitest";
import type { Settings } from "../support/command.ts";
import { blocksOf, expectFirstExampleToWork } from "../support/manual.ts";
import { settingsFor, startPlatform } from "../support/platform.ts";
import { Scratch } from "../support/scratch.ts";
import { hasServers } from "../support/servers.ts";
import { freePort } from "../support/wait.ts";

const PAGES = readdirSync("docs").flatMap((name) => (name.endsWith(".md") ? [basename(name, ".md")] : []));
/** These have no example for users, or one that library.test.ts or revisions.test.ts runs. */
const NOT_RUN_HERE = ["architecture", "benchmarks", "dashboard", "library", "revisions", "sokoban-auto"];

const scratch = new Scratch();
afterEach(() => scratch.close());

/** The settings that a page's example takes for granted. One that uses a server gets a new, empty one. */
async function settingsOf(page: string): Promise<Settings> {
  if (page === "deploying") {
    const port = await freePort();
    const address = { SOLVEYARD_PORT: `${port}`, SOLVEYARD_URL: `http://127.0.0.1:${port}` };
    return { ...(await settingsFor("redis", scratch)), ...address };
  }
  if (page === "backup") return settingsFor("embedded", scratch);
  if (!/solveyard (submit|users)|curl/.test(blocksOf(page, "sh")[0])) return {};
  const env = page === "people" ? { SOLVEYARD_TOKEN: "a-secret-for-the-manual" } : {};
  return { ...env, SOLVEYARD_URL: (await startPlatform(scratch, { env })).url };
}

test.for(PAGES.filter((page) => !NOT_RUN_HERE.includes(page)))("the example of %s works", async (page, { skip }) => {
  skip(page === "deploying" && !hasServers);
  const cwd = scratch.folder();
  cpSync("examples", join(cwd, "examples"), { recursive: true });
  await expectFirstExampleToWork(scratch, page, { cwd, env: await settingsOf(page) });
});

const proseOf = (file) => readFileSync(file, "utf8").replace(/^```.*?^```$/gms, "");

/** The anchors that GitHub gives a page's headings. */
const anchorsOf = (file) =>
  [...proseOf(file).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\d _-]/gu, "")
      .replaceAll(" ", "-"),
  );

test("every link leads to a file, and to a heading in it", () => {
  const files = ["README.md", "CHANGELOG.md", ...PAGES.map((page) => `docs/${page}.md`)];
  const broken = files.flatMap((file) =>
    [...proseOf(file).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].flatMap(([link, path, anchor]) => {
      const target = path ? join(dirname(file), path) : file;
      return existsSync(target) && (!anchor || anchorsOf(target).includes(anchor)) ? [] : [`${file}: ${link}`];
    }),
  );
  expect(broken).toEqual([]);
});

test("the README leads to every page", () => {
  expect(PAGES.filter((page) => !proseOf("README.md").includes(`(docs/${page}.md`))).toEqual([]);
});
