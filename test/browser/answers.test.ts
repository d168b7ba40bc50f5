// Answers from elsewhere, best known results, and what solvers report beyond a solution.
import { describe, expect, test } from "vitest";
import { CORNERED, ENDLESS, ONE_PUSH } from "../support/levels.ts";
import {
  button,
  card,
  deed,
  figure,
  hasBrowser,
  link,
  loseNextAnswer,
  namesIn,
  PHONE,
  soon,
  THREE_PUSHES,
  textOf,
  titled,
  unfold,
  useSite,
} from "./browser.ts";

const YARD = "#######\n#     #\n#@ $ .#\n#     #\n#######\n";
const LANE = "########\n#@ $  .#\n########\n";

describe.skipIf(!hasBrowser)("answers, in Chromium", () => {
  const site = useSite();

  function importAnswers(collection, rows) {
    const body = rows.map((row) => JSON.stringify(row)).join("\n");
    return site.platform.api
      .text(`/imports?collectionId=${collection.id}&solver=author`, { method: "POST", body })
      .then(JSON.parse);
  }

  test("answers are imported, a claim is checked, and a rejected replay stops at its failing move", async () => {
    const collection = await site.platform.api.upload(titled({ Short: ONE_PUSH, Long: THREE_PUSHES, Stuck: CORNERED }));
    const page = await site.open(`/collections/${collection.id}`);
    await button(page, "Import answers").click();
    const rows = "position,solution,status\n1,R,\n2,RRuR,\n3,,unsolvable\n9,R,\n";
    await page.getByLabel("Answers file").setInputFiles(site.scratch.file("answers.csv", rows));
    await page.getByLabel("Made by").fill("a model");
    await button(page, "Check and import").dblclick();
    await deed(page).toMatch(/^Imported 3 answers as Run \d+\.$/);
    await page.getByText("1 row could not be imported.").waitFor();
    await textOf(page.getByRole("row", { name: /Stuck/ })).toMatch(/Unsolvable\s+\(checked\)/);
    await link(page, "Stuck").click();
    await textOf(card(page, "Result")).toMatch(/goal.*Evidence\s+Checked/s);
    await page.locator(".box.dead").waitFor();
    await page.goBack();

    await link(page, "Long").click();
    await textOf(card(page, "Result")).toMatch(/Rejected.*Reason\s+wall\s+Fails at move\s+3/s);
    await button(page, "Play").click();
    await page.getByText("The replay stops here: move 3 fails.").waitFor();
    expect(await page.locator("output").innerText()).toBe("Move 2 of 2 · push 2 of 2");
    expect(await page.locator("mark.failed").innerText()).toBe("u");
    expect((await site.platform.api.get(`/runs?collectionId=${collection.id}`)).items).toHaveLength(1);
  });

  test("an import that is sent again after a lost reply makes one run, and shows a solver's output as variables", async () => {
    const collection = await site.platform.api.upload("p cnf 2 2\n1 0\n-2 0\n", "two.cnf");
    const page = await site.open(`/collections/${collection.id}`);
    await button(page, "Import answers").click();
    const row = JSON.stringify({ position: 1, solution: "c in 5 s\ns SATISFIABLE\nv 1 -2 0" });
    await page.getByLabel("Answers file").setInputFiles(site.scratch.file("model.jsonl", row));
    await page.getByLabel("Made by").fill("a solver");
    expect(await page.getByRole("dialog").innerText()).not.toMatch(/moves|SOK/);
    await loseNextAnswer(page, "/imports");
    await button(page, "Check and import").click();
    await textOf(page.getByRole("alert")).toContain("does not answer");
    await button(page, "Check and import").click();
    await link(page.getByRole("table"), "two.cnf").click();
    await soon(() => page.locator(".model li").allInnerTexts()).toEqual(["1", "−2"]);
    expect((await site.platform.api.get(`/runs?collectionId=${collection.id}`)).items).toHaveLength(1);
  });

  test("best known follows a puzzle into another collection as runs end, in a table and a gallery", async () => {
    const { api } = site.platform;
    const collection = await api.upload(titled({ Lane: LANE, Hall: ENDLESS }), "mine");
    const page = await site.open(`/collections/${collection.id}?tab=best&by=moves`, PHONE);
    const lane = page.getByRole("row", { name: /Lane/ });
    await textOf(lane).toContain("Not tried yet");
    const other = await api.upload(LANE, "theirs");
    await api.run(other, { label: "Elsewhere", solver: "optimal-moves" });
    await textOf(lane).toMatch(/Solved\s+4\b/);
    await page.getByRole("searchbox").fill("lane");
    await namesIn(page, "Best known results").toEqual(["Lane"]);
    await lane.getByRole("img", { name: "Proven optimal" }).waitFor();
    await link(page, "Lane").click();
    await textOf(card(page, "Result")).toMatch(/Elsewhere.*Moves\s+4, proven optimal/s);

    await page.goto(`/collections/${collection.id}?tab=gallery`);
    await soon(() => page.locator(".gallery a").allInnerTexts()).toEqual(["Lane\nSolved", "Hall\nNot tried yet"]);
    await link(page, "Solve the rest").click();
    await page.getByRole("checkbox", { name: /^optimal-pushes/ }).check();
    await page.getByRole("checkbox", { name: /^auto/ }).uncheck();
    await page.getByLabel("Explored states").fill("5");
    await button(page, "Start solving").click();
    await namesIn(page, "Results").toEqual(["Hall"]);
    await textOf(page.getByRole("row", { name: /Hall/ })).toMatch(/Gave up.*(At least \d+|\d+ to \d+) pushes/s);
    await textOf(card(await site.open("/"), "New best known")).toMatch(
      /theirs\s+1 first answer from Run \d+ \(Elsewhere\)/,
    );
  });

  test("a pass of optimize shows what it saved", async () => {
    const { api } = site.platform;
    const collection = await api.upload(titled({ Yard: YARD }));
    await importAnswers(collection, [{ position: 1, solution: "ududrRR" }]);
    const page = await site.open(
      `/runs/${(await api.run(collection, { solver: "optimize", options: { by: "moves" }, timeLimitMs: 500 })).id}`,
    );
    await textOf(figure(page, "Moves saved")).toBe("4");
    await textOf(page.getByRole("row", { name: /Yard/ })).toMatch(/\b3\s+from 7/);
  });

  test("a race of seeds is started from the form", async () => {
    const collection = await site.platform.api.upload("30\n");
    const page = await site.open(`/submit?collection=${collection.id}`);
    await unfold(page, "solver options");
    await page.getByLabel("Race").fill("2");
    await button(page, "Start solving").click();
    await textOf(card(page, "Settings")).toMatch(/Race\s+2 seeds/);
    await textOf(figure(page, "Answered")).toBe("1");
  });
});
