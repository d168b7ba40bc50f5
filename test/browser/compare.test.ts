import type { Collection, Run } from "@solveyard/contracts";
import { beforeAll, describe, expect, test } from "vitest";
import { ONE_PUSH } from "../support/levels.ts";
import { button, card, figure, hasBrowser, link, namesIn, soon, textOf, useSite } from "./browser.ts";

const ROOM = "########\n#@     #\n# $ $  #\n#      #\n#    ..#\n########\n";

describe.skipIf(!hasBrowser)("comparing runs, in Chromium", () => {
  const site = useSite();
  let collection: Collection;
  let ample: Run, starved: Run, again: Run;
  const verdict = (page) => textOf(card(page, "Verdict").getByRole("heading"));

  beforeAll(async () => {
    const { api } = site.platform;
    collection = await api.upload(`Step\n\n${ONE_PUSH}\nRoom\n\n${ROOM}`);
    ample = await api.run(collection, { solver: "bfs", label: "Ample" });
    starved = await api.run(collection, { solver: "bfs", label: "Starved", stateLimit: 5 });
    again = await api.run(collection, { solver: "bfs", label: "Again" });
  });

  test("two ticked runs give a verdict and the lost puzzle, and swapping them reverses it", async () => {
    const page = await site.open("/");
    await page.getByLabel("Select Starved for comparison").check();
    await page.getByLabel("Select Ample for comparison").check();
    await link(page, "Compare selected").click();
    await verdict(page).toBe("Worse");
    await textOf(figure(page, "Lost")).toBe("1");
    await namesIn(page, "Compared puzzles").toEqual(["Room"]);

    await button(page, "Swap base and head").click();
    await verdict(page).toBe("Better");
    await textOf(card(page, "Puzzles")).toContain("No regressions");
    await link(page, "Gained: 1").click();
    await namesIn(page, "Compared puzzles").toEqual(["Room"]);
    await namesIn(await site.open(page.url()), "Compared puzzles").toEqual(["Room"]);
  });

  test("two runs with the same settings are the same, and a third joins the cactus plot", async () => {
    const page = await site.open(`/compare?base=${ample.id}&head=${again.id}`);
    await verdict(page).toBe("Same");
    await page.getByLabel("Add a run to the plot").selectOption(starved.id);
    const legend = card(page, "Cactus plot").getByRole("listitem");
    await soon(() => legend.allInnerTexts()).toEqual([
      "Ample (base): 2",
      "Again (head): 2",
      `Starved (run ${starved.id}): 1`,
    ]);
  });

  test.each([
    ["a mouse", {}, (page, x, y) => page.mouse.click(x, y)],
    ["a finger", { hasTouch: true }, (page, x, y) => page.touchscreen.tap(x, y)],
  ])("a point of the scatter opens its puzzle for %s", async (_, visit, press) => {
    const page = await site.open(`/compare?base=${ample.id}&head=${again.id}&metric=explored`, visit);
    const points = card(page, "Puzzle by puzzle").locator('[aria-label="dot"] path');
    await soon(() => points.count()).toBe(2);
    await points.first().scrollIntoViewIfNeeded();
    const boxes = await Promise.all((await points.all()).map((point) => point.boundingBox()));
    const [hardest] = boxes.sort((a, b) => b.x - a.x);
    await press(page, hardest.x + hardest.width / 2, hardest.y + hardest.height / 2);
    await textOf(page.locator("h1")).toBe("Room");
    expect(page.url()).toContain(`run=${again.id}`);
  });

  test("a pinned baseline is what other runs are compared with", async () => {
    const page = await site.open(`/runs/${starved.id}`);
    await button(page, "Pin as the baseline").click();
    await button(page, "Unpin the baseline").waitFor();
    await page.goto(`/runs/${again.id}`);
    await link(page, "Compare with baseline").click();
    await verdict(page).toBe("Better");
  });

  test("history draws a trend for each score, and joins only runs with the same budget", async () => {
    const page = await site.open(`/collections/${collection.id}`);
    await namesIn(page, "Runs").toEqual(["Again", "Starved", "Ample"]);
    await soon(() => page.getByRole("img", { name: /^Trend of/ }).count()).toBe(3);
    expect(await card(page, "Trends").getByRole("listitem").allInnerTexts()).toEqual(["bfs", "bfs · 5 states"]);
    await link(page, "Best known").click();
    await textOf(page.getByRole("row", { name: /Room/ })).toContain("Solved");
  });
});
