import { describe, expect, test } from "vitest";
import { hasBrowser, soon, useSite } from "./browser.ts";

const ROOM = "#######\n#@ $ .#\n#   ###\n#######\n";
const DEAD = "########\n# $$  .#\n#@ $ ..#\n#      #\n########\n";

describe.skipIf(!hasBrowser)("the labels on a puzzle's page, in Chromium", () => {
  const site = useSite();

  test("a level that no run has tried shows its spare squares, and the next one its core", async () => {
    const collection = await site.platform.api.upload(`${ROOM}\n${DEAD}`, "levels.xsb");
    const page = await site.open(`/collections/${collection.id}/puzzles/1`);
    const placesOf = (selector) =>
      soon(() => page.locator(selector).evaluateAll((all) => all.map(({ style }) => style.transform)));
    await page.getByText("3 spare squares: a wall on any one").waitFor();
    await placesOf(".spare").toEqual([1, 2, 3].map((column) => `translate(${column}px, 2px)`));
    await page.getByRole("link", { name: "Next puzzle" }).click();
    await page.getByText("The 2 marked boxes cannot all reach goals").waitFor();
    await placesOf(".box.dead").toEqual([2, 3].map((column) => `translate(${column}px, 1px)`));
    expect(await page.locator(".spare").count()).toBe(0);
  });
});
