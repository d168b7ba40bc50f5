// The dashboard shows the best result of a puzzle, and counts a bare claim only when it is told to.
import { describe, expect, test } from "vitest";
import { tooManyPigeons } from "../reports/fixtures.ts";
import { card, drawn, hasBrowser, link, soon, THREE_PUSHES, textOf, titled, useSite } from "./browser.ts";

describe.skipIf(!hasBrowser)("the ranking, in Chromium", () => {
  const site = useSite();

  function importAnswers(collection, solver, rows) {
    const body = rows.map((row) => JSON.stringify(row)).join("\n");
    return site.platform.api
      .text(`/imports?collectionId=${collection.id}&solver=${solver}`, { method: "POST", body })
      .then(JSON.parse);
  }

  test("the first copy of a board shows the shorter solution of the second", async () => {
    const collection = await site.platform.api.upload(titled({ First: THREE_PUSHES, Second: THREE_PUSHES }));
    await importAnswers(collection, "author", [
      { position: 1, solution: "RlrlrlrRR" },
      { position: 2, solution: "RRR" },
    ]);
    const page = await site.open(`/collections/${collection.id}?tab=best`);
    await link(page, "First").click();
    await textOf(card(page, "Result")).toMatch(/Moves\s+3\b/);
    expect(await card(page, "Result").innerText()).not.toContain("Best known");
  });

  test("a comparison, a report and history count a claim once it is trusted", async () => {
    const collection = await site.platform.api.upload(tooManyPigeons(14));
    const honest = await site.platform.api.run(collection, { stateLimit: 10 });
    await importAnswers(collection, "pessimist", [{ position: 1, status: "unsolvable" }]);
    const [claiming] = JSON.parse(await site.platform.api.text(`/runs?collectionId=${collection.id}`)).items;
    for (const [path, remark] of [
      [`/compare?base=${honest.id}&head=${claiming.id}&list=unconfirmed`, /neither gained nor lost/],
      [`/report?runs=${honest.id},${claiming.id}`, /1 unconfirmed/],
      [`/collections/${collection.id}`, /^Unconfirmed$/],
    ]) {
      const page = await site.open(path);
      await soon(() => page.getByText(remark).count()).toBeGreaterThan(0);
      await drawn(page);
      await page.getByLabel("Trust unconfirmed claims").click();
      await drawn(page);
      await soon(() => page.getByText(remark).count()).toBe(0);
    }
  });
});
