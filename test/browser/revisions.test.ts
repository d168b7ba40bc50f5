// The dashboard starts an experiment over a range of commits, and shows which of them did it.
import { join } from "node:path";
import { afterAll, describe, test } from "vitest";
import { commitFiles } from "../../packages/runner/src/external/testing/repository.ts";
import { ONE_PUSH } from "../support/levels.ts";
import { Scratch } from "../support/scratch.ts";
import { button, card, hasBrowser, textOf, useSite } from "./browser.ts";

describe.skipIf(!hasBrowser)("revisions, in Chromium", () => {
  const scratch = new Scratch();
  const git = scratch.folder();
  const answer = { format: "text", solution: "^solution (.*)$", gaveUp: "^tired" };
  const solvers = [
    { name: "mine", kind: "sokoban", version: "1", command: ["sh", "./run.sh"], answer, source: { git } },
  ];
  const home = scratch.folder({ "solvers.json": JSON.stringify({ solvers }) });
  const site = useSite({ flags: ["--no-demo", "--solvers", join(home, "solvers.json")] });
  afterAll(() => scratch.close());

  test("a range in the form leads to the commit that lost a puzzle", async () => {
    const commits = ["solution R", "solution R # again", "tired"].map((words) =>
      commitFiles(git, { "run.sh": `echo ${words}` }),
    );
    const { id } = await site.platform.api.upload(ONE_PUSH);
    const page = await site.open(`/submit?collection=${id}`);
    await page.locator('[name="solver"][value="mine"]').check();
    await page.locator('[name="solver"][value="auto"]').uncheck();
    await page.locator('[name="revision"]').fill("main~2..main");
    await button(page, "Start solving").click();
    await textOf(card(page, "Commits of mine").locator("tr[aria-current]")).toMatch(
      new RegExp(`${commits[2].slice(0, 12)}\\s+Worse`),
    );
  });
});
