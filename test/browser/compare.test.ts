import type { Collection, Run } from "@solveyard/contracts";
import { beforeAll, describe, expect, test } from "vitest";
import { ENDLESS, ONE_PUSH } from "../support/levels.ts";
import {
  button,
  card,
  downloaded,
  figure,
  hasBrowser,
  labelsIn,
  link,
  namesIn,
  PHONE,
  soon,
  textOf,
  titled,
  unfold,
  useSite,
} from "./browser.ts";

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
    await page.getByLabel("(Starved) for comparison").check();
    await page.getByLabel("(Ample) for comparison").check();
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

  test("three ticked runs open a report, which tells them apart and downloads", async () => {
    const page = await site.open("/");
    for (const name of ["Ample", "Starved", "Again"]) await page.getByLabel(`(${name}) for comparison`).check();
    await link(page, "Open the report").click();
    await textOf(page.getByRole("table", { name: "Ranking" }).getByRole("row").last()).toMatch(/5 states.*\b1\b/s);
    await textOf(figure(page, "Virtual best")).toBe("2");
    await unfold(page, "Download");
    expect((await downloaded(link(page, /^LaTeX/))).text).toContain("\\begin{tabular}");
  });

  test("two puzzles are too few to show that two runs are the same", async () => {
    await verdict(await site.open(`/compare?base=${ample.id}&head=${again.id}`)).toBe("Too little evidence");
  });

  test.each([
    ["a mouse", {}, (page, x, y) => page.mouse.click(x, y)],
    [
      "a finger, after it has shown its value",
      { hasTouch: true },
      async (page, x, y) => {
        await page.touchscreen.tap(x, y);
        await textOf(page.locator(".tapped")).toMatch(/Room.*Base: .*Head: gave up after /s);
        await link(page, "Open").tap();
      },
    ],
  ])("a point of the scatter opens its puzzle for %s", async (_, visit, press) => {
    const { api } = site.platform;
    const rooms = await api.upload(`Step\n\n${ONE_PUSH}\nRoom\n\n${ROOM}`, "rooms.xsb");
    const base = await api.run(rooms, { solver: "bfs", positions: "2" });
    const head = await api.run(rooms, { solver: "bfs", stateLimit: 5 });
    const page = await site.open(`/compare?base=${base.id}&head=${head.id}&metric=time`, visit);
    const point = card(page, "Puzzle by puzzle").locator('[aria-label="dot"] path');
    await soon(() => point.count()).toBe(1);
    expect(await card(page, "Puzzle by puzzle").locator('[aria-label="vector"] path').count()).toBe(1);
    await point.scrollIntoViewIfNeeded();
    const box = await point.boundingBox();
    await press(page, box.x + box.width / 2, box.y + box.height / 2);
    await textOf(page.locator("h1")).toBe("Room");
    expect(page.url()).toContain(`run=${head.id}`);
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
    await labelsIn(page, "Runs").toEqual(["Again", "Starved", "Ample"]);
    await soon(() => page.getByRole("img", { name: /^Trend of/ }).count()).toBe(3);
    expect(await card(page, "Trends").getByRole("listitem").allInnerTexts()).toEqual(["bfs", "bfs · 5 states"]);
    await link(page, "Best known").click();
    await textOf(page.getByRole("row", { name: /Room/ })).toContain("Solved");
  });

  test("the plots cover only the puzzles of the verdict", async () => {
    const part = await site.platform.api.run(collection, { solver: "bfs", label: "Part", positions: "2" });
    const page = await site.open(`/compare?base=${ample.id}&head=${part.id}`);
    const legend = card(page, "Cactus plot").getByRole("listitem");
    await soon(() => legend.allInnerTexts()).toEqual([
      `Base: Run ${ample.id} (Ample): 1`,
      `Head: Run ${part.id} (Part): 1`,
    ]);
  });

  test("runs of two kinds are named and not ranked, and a proof counts as an answer once for each puzzle", async () => {
    const { api } = site.platform;
    const formulas = await api.upload("p cnf 1 2\n1 0\n-1 0\n", "formulas");
    await api.run(formulas);
    const repeated = await api.run(formulas, { repeats: 3 });
    const page = await site.open(`/compare?base=${ample.id}&head=${repeated.id}`);
    await textOf(page.locator(".empty")).toMatch(/cannot be compared.*Sokoban.*SAT/s);
    expect(await page.locator(".chart, .verdict, table").count()).toBe(0);
    await link(page, "formulas").click();
    await textOf(page.locator(".suggestion")).toMatch(/1 of 1 answered.*1 of 1 answered/);
  });

  test("a baseline stays in force after many runs and in a suite's next version, and a picker finds it", async () => {
    const { api } = site.platform;
    const first = await api.upload(titled({ Room: ROOM }), "nightly");
    const golden = await api.run(first, { solver: "bfs", label: "Golden", stateLimit: 99_999 });
    await api.send("PATCH", `/collections/${first.id}`, { baselineRunId: golden.id });
    const second = await api.upload(titled({ Room: ROOM, Step: ONE_PUSH }), "nightly");
    const settings = { solver: "bfs", stateLimit: 5 };
    const { runs } = await api.send("POST", "/experiments", {
      collectionId: second.id,
      solvers: ["bfs"],
      stateLimit: 5,
      seeds: 100,
    });
    for (const run of runs) await api.waitFor(run);
    await api.run(second, settings);

    const page = await site.open(`/collections/${second.id}`);
    await textOf(page.locator(".notice")).toContain("Version 2 of a suite");
    await textOf(page.locator(".suggestion")).toContain(`the baseline: Run ${golden.id} (Golden)`);
    await page.goto("/");
    await link(card(page, "Regressions"), "nightly").click();
    await verdict(page).toBe("Worse");
    await textOf(page.getByRole("table", { name: "Compared puzzles" })).toMatch(/Room\s+nightly/);
    await button(page, /^Head run/).click();
    await page.getByRole("searchbox").fill(`Run ${golden.id}`);
    await soon(() => page.locator(".picks li").allInnerTexts()).toEqual([
      expect.stringMatching(/\(Golden\)\s+Baseline.*99,999 states/s),
    ]);
    await page.locator(".picks button").click();
    await soon(() => page.url()).toContain(`head=${golden.id}`);
  });

  test("a sweep over seeds is started, ranked, listed and cancelled", async () => {
    const halls = await site.platform.api.upload(titled({ Step: ONE_PUSH, Hall: ENDLESS }), "halls");
    const page = await site.open(`/submit?collection=${halls.id}`);
    await page.getByRole("checkbox", { name: /^bfs/ }).check();
    await page.getByRole("checkbox", { name: /^auto/ }).uncheck();
    await page.getByLabel("Time limit").fill("600");
    await unfold(page, "a sweep of options");
    await page.getByRole("spinbutton", { name: /^Seeds/ }).fill("2");
    await page.getByLabel("Values of circular").fill("true, false");
    await page.getByLabel("Label").fill("Sweep");
    await button(page, "Start solving").click();
    await namesIn(page, "Runs").toHaveLength(4);
    await button(page, "Cancel").click();
    await button(page, "Cancel its runs").click();
    await textOf(page.locator(".page-header .badge")).toMatch(/^Cancelled/);
    await namesIn(page, "Ranking").toEqual([
      expect.stringContaining("circular="),
      expect.stringContaining("circular="),
    ]);
    await page.setViewportSize(PHONE.viewport);
    await page
      .getByRole("table", { name: "Ranking" })
      .getByText(/^\d to \d$/)
      .first()
      .waitFor();
    await link(page.getByRole("navigation", { name: "Main" }), "Experiments").click();
    await textOf(page.getByRole("row", { name: /Sweep/ })).toMatch(/4 runs of bfs.*Cancelled/s);
  });
});
