// Every view, as a new user finds it after the first start.
import axe from "axe-core";
import { beforeAll, describe, expect, test } from "vitest";
import {
  button,
  card,
  drawn,
  hasBrowser,
  labelled,
  link,
  overflowing,
  PHONE,
  soon,
  textOf,
  useSite,
} from "./browser.ts";

const KINDS = ["Sokoban", "Klotski", "N-Queens", "SAT"];

/** A name in braces stands for the id of a kind's examples, or of one of the two Sokoban runs. */
const VIEWS = [
  ...["/", "/submit", "/collections", "/compare", "/workers", "/nowhere"],
  ...["/experiments", "/report?runs={base},{head}", "/bin", "/disk", "/users", "/audit", "/sign-in"],
  ...["", "?tab=gallery", "?tab=best", "?tab=puzzles", "?tab=files"].map((tab) => `/collections/{sokoban}${tab}`),
  ...["sokoban", "klotski", "queens", "sat"].map((kind) => `/collections/{${kind}}/puzzles/1`),
  "/submit?collection={sokoban}",
  "/runs/{base}",
  "/compare?base={base}&head={head}&list=common",
];

/** What axe finds, by all of its rules or by those given. */
async function violations(page, runOnly?: string[]) {
  if (await page.evaluate("!window.axe")) await page.evaluate(axe.source);
  const report = await page.evaluate((runOnly) => window.axe.run({ runOnly, resultTypes: ["violations"] }), runOnly);
  return report.violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}

describe.skipIf(!hasBrowser)("a first start, in Chromium", () => {
  const site = useSite({ way: "embedded", flags: [] });
  let ids: Record<string, string>;

  beforeAll(async () => {
    const { api } = site.platform;
    const { items: runs } = await api.get("/runs");
    for (const run of runs) await api.waitFor(run);
    const [head, base] = runs.filter((run) => run.kind === "sokoban");
    ids = { base: base.id, head: head.id, ...Object.fromEntries(runs.map((run) => [run.kind, run.collectionId])) };
  });

  test("there are example runs of every kind, and a comparison to open", async () => {
    const page = await site.open("/");
    for (const kind of KINDS) {
      await textOf(page.getByRole("row", { name: `${kind} examples` }).first()).toMatch(
        /\d+ (solved|satisfiable).*Finished/s,
      );
    }
    await link(page, "Open the comparison").click();
    await textOf(card(page, "Verdict").getByRole("heading")).toBe("Better");
  });

  test.each(VIEWS)("%s passes axe in light, in dark and on a phone, and needs no other host", async (view) => {
    const path = view.replace(/{(\w+)}/g, (_, name) => ids[name]);
    const page = await site.open(path, { colorScheme: "light" });
    await drawn(page);
    expect(await violations(page)).toEqual([]);
    await button(page, "Use the dark theme").click();
    await button(page, "Use the light theme").blur();
    expect(await violations(page, ["color-contrast", "link-in-text-block"])).toEqual([]);
    await page.setViewportSize(PHONE.viewport);
    await soon(() => overflowing(page)).toEqual([]);
    expect(await violations(page)).toEqual([]);
  });

  test("the theme that is chosen outlasts a reload", async () => {
    const page = await site.open("/", { colorScheme: "light" });
    const background = () => page.locator("html").evaluate((root) => getComputedStyle(root).backgroundColor);
    const light = await background();
    await button(page, "Use the dark theme").click();
    await page.reload();
    await button(page, "Use the light theme").waitFor();
    expect(await background()).not.toBe(light);
  });

  test("the keyboard alone skips to the content, opens a run and uses a dialog", async () => {
    const page = await site.open("/");
    const focused = (locator) => locator.evaluate((element) => element === document.activeElement);
    async function activate(target) {
      await target.waitFor();
      for (let presses = 0; presses < 30 && !(await focused(target)); presses++) await page.keyboard.press("Tab");
      expect(await focused(target)).toBe(true);
      await page.keyboard.press("Enter");
    }
    await activate(link(page, "Skip to the content"));
    await activate(page.locator("tbody .name").first());
    await activate(button(page, "Edit the run"));
    await soon(() => focused(page.getByRole("textbox", { name: "Label" }))).toBe(true);
    expect(await violations(page)).toEqual([]);
    await page.keyboard.press("ControlOrMeta+A");
    await page.keyboard.type("Typed\n");
    await textOf(page.locator("h1")).toMatch(labelled("Typed"));
    await soon(() => focused(button(page, "Edit the run"))).toBe(true);
  });
});
