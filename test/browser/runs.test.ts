import { readFile } from "node:fs/promises";
import { describe, expect, test } from "vitest";
import { CORNERED, ENDLESS, easyLevels, fileOf, NO_PLAYER, ONE_PUSH } from "../support/levels.ts";
import { button, card, figure, hasBrowser, link, namesIn, soon, textOf, useSite } from "./browser.ts";

const THREE_PUSHES = "#######\n#@$  .#\n#######\n";
const titled = (levels) => fileOf(...Object.entries(levels).map(([title, level]) => `${title}\n\n${level}`));

describe.skipIf(!hasBrowser)("runs, in Chromium", () => {
  const site = useSite({ flags: ["--no-demo", "--workers", "1"] });

  test("with no runs, the first page leads to submitting", async () => {
    const page = await site.open("/");
    await link(page, "Submit puzzles").click();
    await textOf(page.locator("h1")).toBe("Submit puzzles");
  });

  test("a file is checked and started, and its run waits and then finishes without a reload", async () => {
    const { api } = site.platform;
    const blocker = await api.start(await api.upload(`Hall\n\n${ENDLESS}`), { solver: "bfs", timeLimitMs: 600_000 });
    const workers = await site.open("/workers");
    await namesIn(workers, "Workers").toContain("Hall");

    const page = await site.open("/submit");
    const levels = titled({ Short: ONE_PUSH, Empty: NO_PLAYER, Again: ONE_PUSH, Stuck: CORNERED, Long: THREE_PUSHES });
    await page.locator("input[type=file]").setInputFiles(site.scratch.file("yard.sok", levels));
    await textOf(figure(page, "Kind")).toBe("Sokoban");
    const counts = ["Puzzles", "Duplicates", "Invalid"].map((name) => figure(page, name).innerText());
    expect(await Promise.all(counts)).toEqual(["5", "1", "1"]);
    await textOf(card(page, "1 invalid puzzle")).toMatch(/Empty\s+yard\.sok, line 9\b.*player/s);

    await page.getByLabel("Time limit").fill("7");
    await page.getByLabel("Label").fill("First try");
    await button(page, "Start solving").click();
    await textOf(page.locator("h1")).toBe("First try");
    await textOf(page.locator(".notice")).toMatch(/Waiting.*busy/);

    await api.send("POST", `/runs/${blocker.id}/cancel`);
    await textOf(page.locator(".page-header .badge")).toBe("Finished");
    await textOf(card(page, "Progress")).toMatch(/3 solved\s+1 unsolvable\s+1 invalid/);
    await namesIn(page, "Results").toEqual(["Short", "Empty", "Again", "Stuck", "Long"]);
    await textOf(card(page, "Settings")).toContain("7 s");
    await page.getByRole("img", { name: /^Histogram/ }).waitFor();
  });

  test("files dropped anywhere make one collection, and each ticked solver gets a run", async () => {
    const page = await site.open("/submit");
    const dataTransfer = await page.evaluateHandle(() => {
      const data = new DataTransfer();
      data.items.add(new File(["p cnf 1 1\n1 0\n"], "yes.cnf"));
      data.items.add(new File(["p cnf 1 2\n1 0\n-1 0\n"], "no.cnf"));
      return data;
    });
    await page.locator("h1").dispatchEvent("drop", { dataTransfer });
    await page.getByRole("checkbox", { name: /^dpll/ }).check();
    await button(page, "Start solving").click();
    await namesIn(page, "Runs").toEqual(["dpll", "cdcl"]);
    await soon(() => page.getByRole("img", { name: "Of 2: 1 solved, 1 unsolvable" }).count()).toBe(2);
  });

  test("pasted text with no puzzle is refused and kept, and every sample is valid", async () => {
    const page = await site.open("/submit", { allowed: /status of 4\d\d/ });
    await page.getByLabel("Or paste puzzles").fill("a shopping list");
    await button(page, "Check the text").click();
    await textOf(page.getByRole("alert")).toContain("no puzzle");
    expect(await page.getByLabel("Or paste puzzles").inputValue()).toBe("a shopping list");
    for (const kind of ["Sokoban", "Klotski", "N-Queens", "SAT"]) {
      await button(page, kind).click();
      await button(page, "Check the text").click();
      await textOf(figure(page, "Kind")).toBe(kind);
      await textOf(figure(page, "Invalid")).toBe("0");
      await page.goBack();
    }
  });

  test("a cancelled run reads incomplete, and a retry takes only its leftovers", async () => {
    const { api } = site.platform;
    const collection = await api.upload(titled({ Short: ONE_PUSH, Hall: ENDLESS }));
    const run = await api.start(collection, { solver: "bfs", timeLimitMs: 600_000 });
    const page = await site.open(`/runs/${run.id}`);
    await textOf(figure(page, "Solved")).toBe("1");
    await button(page, "Cancel").click();
    await button(page, "Cancel the run").click();
    await textOf(page.locator(".page-header .badge")).toBe("Cancelled, incomplete");

    await button(page, "Retry 1").click();
    await page.getByRole("radio", { name: /^auto/ }).check();
    await button(page, "Start the retry").click();
    await textOf(card(page, "Settings")).toMatch(new RegExp(`auto.*Retry of\\s+Run ${run.id}`, "s"));
    await namesIn(page, "Results").toEqual(["Hall"]);
  });

  test("a retry offers a larger budget, and can put an option back to its default", async () => {
    const { api } = site.platform;
    const settings = { solver: "bfs", timeLimitMs: 5000, stateLimit: 10, options: { circular: true } };
    const run = await api.run(await api.upload(ENDLESS), settings);
    const page = await site.open(`/runs/${run.id}`);
    await button(page, "Retry 1").click();
    await page.getByText("Seed, repeats and solver options").click();
    await page.getByRole("combobox", { name: /^Circular/ }).selectOption("false");
    await button(page, "Start the retry").click();
    await textOf(card(page, "Settings")).toMatch(/circular=false.*\b20 s.*State limit\s+40\b/s);
  });

  test("results are filtered, searched and sorted, and the address shows the same to someone else", async () => {
    const { api } = site.platform;
    const levels = titled({ "Pier one": ONE_PUSH, "Pier stuck": CORNERED, "Pier three": THREE_PUSHES, Quay: ONE_PUSH });
    const page = await site.open(`/runs/${(await api.run(await api.upload(levels))).id}`);
    await page.getByRole("radio", { name: /^Solved/ }).check();
    await page.getByRole("searchbox").fill("pier");
    await namesIn(page, "Results").toEqual(["Pier one", "Pier three"]);
    await button(page, "Pushes").click();
    await namesIn(page, "Results").toEqual(["Pier three", "Pier one"]);
    await namesIn(await site.open(page.url()), "Results").toEqual(["Pier three", "Pier one"]);
  });

  test("a long run comes a page at a time, and exports whole", async () => {
    const { api } = site.platform;
    const page = await site.open(`/runs/${(await api.run(await api.upload(easyLevels(120)))).id}`);
    const firstNumber = (view) => textOf(view.locator("tbody td").first());
    await button(page, "Next").click();
    await firstNumber(page).toBe("51");
    await button(page, "Next").click();
    await textOf(page.locator(".pager")).toContain("101–120 of 120");
    await firstNumber(await site.open(page.url())).toBe("101");
    await button(page, "Previous").click();
    await firstNumber(page).toBe("51");

    await page.getByText("Export").click();
    const [download] = await Promise.all([page.waitForEvent("download"), link(page, /^JSON Lines/).click()]);
    expect((await readFile(await download.path(), "utf8")).trim().split("\n")).toHaveLength(120);
  });

  test("a run that is not there, and a server that has gone, say what to do", async () => {
    const page = await site.open("/runs/9999", { allowed: /Failed to load resource/ });
    await link(page.getByRole("alert"), "Go to the runs").click();
    await namesIn(page, "Runs").toContain("First try");
    await page.context().setOffline(true);
    await textOf(page.getByRole("alert")).toContain("The server does not answer");
    await page.context().setOffline(false);
    await page.getByRole("alert").waitFor({ state: "detached" });
  });
});
