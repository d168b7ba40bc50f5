import { describe, expect, test } from "vitest";
import { jsonLines } from "../support/command.ts";
import { CORNERED, ENDLESS, easyLevels, NO_PLAYER, ONE_PUSH } from "../support/levels.ts";
import {
  button,
  card,
  deed,
  downloaded,
  figure,
  hasBrowser,
  labelled,
  labelsIn,
  link,
  loseNextAnswer,
  namesIn,
  PHONE,
  slowDoubleClick,
  soon,
  THREE_PUSHES,
  textOf,
  titled,
  unfold,
  useSite,
} from "./browser.ts";

describe.skipIf(!hasBrowser)("runs, in Chromium", () => {
  // The worker has no memory to spare for a second search, so a run waits behind a long one.
  const site = useSite({ flags: ["--no-demo", "--workers", "1"], env: { SOLVEYARD_WORKER_MEMORY_MB: "2000" } });

  test("with no runs, the first page leads to submitting", async () => {
    const page = await site.open("/");
    await link(page, "Submit puzzles").click();
    await textOf(page.locator("h1")).toBe("Submit puzzles");
  });

  test("a file is checked and started, and its run waits and then finishes without a reload", async () => {
    const { api } = site.platform;
    const blocker = await api.start(await api.upload(ENDLESS, "hall.xsb"), {
      solver: "bfs",
      timeLimitMs: 600_000,
      label: "Alpha",
    });
    const workers = await site.open("/workers");
    await namesIn(workers, "Workers").toContain("hall.xsb");
    await link(workers, `Run ${blocker.id} (Alpha)`).click();
    await namesIn(workers, "Searches under way").toEqual(["hall.xsb"]);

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
    await textOf(page.locator("h1")).toMatch(labelled("First try"));
    await textOf(page.locator(".notice")).toMatch(/Waiting.*too little memory/);

    await api.send("POST", `/runs/${blocker.id}/cancel`);
    await textOf(page.locator(".page-header .badge")).toBe("Finished");
    await textOf(card(page, "Progress")).toMatch(/3 solved\s+1 unsolvable\s+1 invalid/);
    await namesIn(page, "Results").toEqual(["Short", "Empty", "Again", "Stuck", "Long"]);
    await textOf(card(page, "Settings")).toContain("7 s");
    await page.getByRole("img", { name: /^Histogram/ }).waitFor();
  });

  test("files dropped on the first page make one collection, and two ticked solvers make an experiment", async () => {
    const page = await site.open("/");
    const dataTransfer = await page.evaluateHandle(() => {
      const data = new DataTransfer();
      data.items.add(new File(["p cnf 1 1\n1 0\n"], "yes.cnf"));
      data.items.add(new File(["p cnf 1 2\n1 0\n-1 0\n"], "no.cnf"));
      return data;
    });
    await page.locator("h1").dispatchEvent("drop", { dataTransfer });
    await page.getByRole("checkbox", { name: /^dpll/ }).check();
    await button(page, "Start solving").click();
    await textOf(page.locator("h1")).toMatch(/^Experiment/);
    await soon(() => page.getByRole("img", { name: "Of 2: 1 satisfiable, 1 unsatisfiable" }).count()).toBe(2);
  });

  test("pasted text with no puzzle is refused and kept, and every sample is valid", async () => {
    const page = await site.open("/submit", { allowed: /status of 4\d\d/ });
    await page.getByLabel("Or paste puzzles").fill("a shopping list");
    await button(page, "Check the text").click();
    await textOf(page.getByRole("alert")).toMatch(/no puzzle.*give “Symbols”/);
    expect(await page.getByLabel("Or paste puzzles").inputValue()).toBe("a shopping list");
    for (const kind of ["Sokoban", "Klotski", "N-Queens", "SAT"]) {
      await button(page, kind).click();
      await button(page, "Check the text").click();
      await textOf(figure(page, "Kind")).toBe(kind);
      await textOf(figure(page, "Invalid")).toBe("0");
      await page.goBack();
    }
  });

  test("a run is paused and cancelled, and its retry takes the leftovers and leads to the joined result", async () => {
    const { api } = site.platform;
    const collection = await api.upload(titled({ Short: ONE_PUSH, Hall: ENDLESS }));
    const run = await api.start(collection, { solver: "bfs", timeLimitMs: 600_000 });
    const page = await site.open(`/runs/${run.id}`);
    await textOf(figure(page, "Answered")).toBe("1");
    await slowDoubleClick(button(page, "Pause"), () => button(page, "Resume").waitFor());
    await deed(page).toBe(`Paused Run ${run.id}.`);
    const { pausedAt } = await api.get(`/runs/${run.id}`);
    await textOf(page.locator(".page-header .badge")).toBe("Paused");
    const pausedFor = Date.now() - Date.parse(pausedAt);
    await button(page, "Resume").click();
    await deed(page).toBe(`Resumed Run ${run.id}.`);
    expect((await api.get(`/runs/${run.id}`)).pausedMs).toBeGreaterThanOrEqual(pausedFor);
    await button(page, "Edit the run").click();
    await page.getByLabel("Priority").selectOption("high");
    await page.getByLabel("Processes").fill("1");
    await button(page, "Save").click();
    await textOf(card(page, "Settings")).toMatch(/Priority\s+High\s+Processes\s+At most 1/);
    await textOf(card(await site.open("/"), "Running")).toContain(`Run ${run.id} on`);
    await button(page, "Cancel").click();
    await button(page, "Cancel the run").click();
    await textOf(page.locator(".page-header .badge")).toBe("Cancelled, incomplete");

    await button(page, "Retry 1").click();
    await page.getByRole("radio", { name: /^auto/ }).check();
    await button(page, "Start the retry").click();
    await textOf(card(page, "Settings")).toMatch(new RegExp(`auto.*Retry of\\s+Run ${run.id}`, "s"));
    await namesIn(page, "Results").toEqual(["Hall"]);
    await textOf(page.locator("main .card").first()).toMatch(/^In the end.*2 of 2 answered 100%/s);
    await page.getByRole("radio", { name: "Joined" }).check();
    await namesIn(page, "Results").toEqual(["Short", "Hall"]);
    await link(card(page, "Settings"), `Run ${run.id}`).click();
    await textOf(page.locator("h1")).toBe(`Run ${run.id}`);
    await textOf(card(page, "In the end")).toContain("2 of 2 answered");
    expect(await button(page, "Retry 1").count()).toBe(0);
    await page.goBack();

    await api.send("DELETE", `/runs/${run.id}`);
    await page.reload();
    await page.getByText(`lacks the results of the deleted run ${run.id}.`).waitFor();
  });

  test("a retry offers a larger budget, and can put an option back to its default", async () => {
    const { api } = site.platform;
    const settings = { solver: "bfs", timeLimitMs: 5000, stateLimit: 10, options: { circular: true } };
    const run = await api.run(await api.upload(ENDLESS), settings);
    const page = await site.open("/", PHONE);
    await button(page, `Retry Run ${run.id}`).click();
    await unfold(page, "solver options");
    await page.getByRole("combobox", { name: /^Circular/ }).selectOption("false");
    await button(page, "Start the retry").click();
    await textOf(card(page, "Settings")).toMatch(/circular=false.*\b20 s.*State limit\s+40\b/s);
  });

  test("Retry counts only what other retries have left, and says so when that is nothing", async () => {
    const { api } = site.platform;
    const collection = await api.upload(titled({ Long: THREE_PUSHES, Hall: ENDLESS }));
    const run = await api.run(collection, { solver: "bfs", stateLimit: 1 });
    const retry = async (settings) => api.waitFor(await api.send("POST", `/runs/${run.id}/retry`, settings));
    expect(run.counts["gave-up"]).toBe(2);
    await retry({ stateLimit: 100 });
    const page = await site.open(`/runs/${run.id}`, { allowed: /status of 409/ });
    await textOf(card(page, "In the end")).toContain("1 of 2 answered");
    await button(page, "Retry 1").waitFor();
    await retry({ solver: "auto", stateLimit: null });
    await page.goto("/");
    await button(page, `Retry Run ${run.id}`).click();
    await button(page, "Start the retry").click();
    await textOf(page.getByRole("alert")).toMatch(/left to retry, counting what other retries have answered/);
  });

  test("results are filtered, searched and sorted, and the address shows the same to someone else", async () => {
    const { api } = site.platform;
    const levels = titled({ "Pier one": ONE_PUSH, "Pier stuck": CORNERED, "Pier three": THREE_PUSHES, Quay: ONE_PUSH });
    const page = await site.open(`/runs/${(await api.run(await api.upload(levels))).id}`);
    await page.getByRole("radio", { name: /^Solved/ }).check();
    await page.getByRole("searchbox").fill("pier");
    await namesIn(page, "Results").toEqual(["Pier one", "Pier three"]);
    await textOf(page.getByRole("radiogroup", { name: "Outcome" })).toMatch(/^All 3\s+Solved 2\s+Unsolvable 1$/);
    await button(page, "Pushes").click();
    await namesIn(page, "Results").toEqual(["Pier three", "Pier one"]);
    await namesIn(await site.open(page.url()), "Results").toEqual(["Pier three", "Pier one"]);

    const exported = async (group) => {
      await unfold(page, "Export");
      await page.getByLabel("With each puzzle's text").check();
      return jsonLines((await downloaded(link(page.getByRole("group", { name: group }), /^JSON Lines/))).text);
    };
    expect((await exported("As filtered and sorted")).map(({ title }) => title)).toEqual(["Pier three", "Pier one"]);
    const whole = await exported("Every result");
    expect(whole).toHaveLength(4);
    expect(whole[0].puzzle).toContain("#@$.#");
  });

  test("a puzzle is found, sorted and downloaded by the name that the list shows", async () => {
    const { api } = site.platform;
    const collection = await api.upload(titled({ "10": ONE_PUSH, "2": THREE_PUSHES, "512": ONE_PUSH }), "000.xsb");
    const page = await site.open(`/runs/${(await api.run(collection)).id}?sort=title`);
    await namesIn(page, "Results").toEqual(["Puzzle 2", "Puzzle 10", "Puzzle 512"]);
    for (const [typed, found] of [
      ["512 ", "Puzzle 512"],
      ["0", "Puzzle 10"],
      ["Puzzle 512", "Puzzle 512"],
    ]) {
      await page.getByRole("searchbox").fill(typed);
      await namesIn(page, "Results").toEqual([found]);
    }
    await link(page, "Puzzle 512").click();
    expect(await downloaded(link(page, "Download the solution"))).toEqual({
      name: "Puzzle 512 solution.txt",
      text: "R",
    });
  });

  test("a run is found by its number, and by its label without the accents", async () => {
    const { api } = site.platform;
    const collection = await api.upload(ONE_PUSH);
    const [accented, plain] = [await api.run(collection, { label: "Élan" }), await api.run(collection)];
    const page = await site.open("/");
    await page.getByRole("searchbox").fill("elan");
    await namesIn(page, "Runs").toEqual([`Run ${accented.id} (Élan)`]);
    await page.getByRole("searchbox").fill(`Run ${plain.id}`);
    await namesIn(page, "Runs").toEqual([`Run ${plain.id}`]);
  });

  test("the review shows warnings, gives the pasted text back, and starts a run once however often it is sent", async () => {
    const page = await site.open("/submit");
    const text = titled({ Spare: "######\n#@$..#\n######\n", Empty: NO_PLAYER, Long: THREE_PUSHES });
    await page.getByLabel("Or paste puzzles").fill(text);
    await button(page, "Check the text").click();
    await textOf(card(page, "Puzzles with warnings")).toMatch(/Spare.*goal/s);
    await link(card(page, "1 invalid puzzle"), "Edit the text").click();
    await soon(() => page.getByLabel("Or paste puzzles").inputValue()).toBe(text);
    await page.goBack();
    const collectionId = new URL(page.url()).searchParams.get("collection");

    await loseNextAnswer(page, "/runs");
    await unfold(page, "Only some of the puzzles");
    await page.getByLabel("Positions").fill("3");
    await button(page, "Start solving").click();
    await textOf(page.getByRole("alert")).toContain("does not answer");
    await button(page, "Start solving").click();
    await namesIn(page, "Results").toEqual(["Long"]);
    expect((await site.platform.api.get(`/runs?collectionId=${collectionId}`)).items).toHaveLength(1);
  });

  test("an upload takes an encoding and symbols, keeps quotes in a name, and reports look-alikes", async () => {
    const page = await site.open("/submit");
    await unfold(page, "encoding and symbols");
    await page.getByLabel("Encoding").fill("windows-1251");
    await page.getByLabel("Symbols").fill("wall=X");
    const levels = titled({ "\xc4\xee\xec": ONE_PUSH, Mirrored: "#####\n#.$@#\n#####\n" }).replaceAll("#", "X");
    const file = { name: 'my "best".txt', mimeType: "text/plain", buffer: Buffer.from(levels, "latin1") };
    await page.locator("input[type=file]").setInputFiles(file);
    await card(page, 'my "best".txt').waitFor();
    await namesIn(page, "Look-alikes").toEqual(["Дом", "Mirrored"]);
  });

  test("an upload takes a notation, which its collection and its puzzles show", async () => {
    const page = await site.open("/submit");
    await unfold(page, "notation");
    await page.getByLabel("Notation").selectOption("pieces");
    await page
      .locator("input[type=file]")
      .setInputFiles(site.scratch.file("digits.txt", "2113\n2113\n0000\n0440\n0000\n"));
    await card(page, "digits.txt").waitFor();
    const id = new URL(page.url()).searchParams.get("collection");
    await page.goto(`/collections/${id}`);
    await page.getByText("read as pieces").waitFor();
    await page.goto(`/collections/${id}/puzzles/1`);
    await textOf(card(page, "Puzzle").last()).toMatch(/Notation\s*pieces/);
  });

  test("refusals come in plain words", async () => {
    const { api } = site.platform;
    const collection = await api.upload(ONE_PUSH);
    const page = await site.open(`/collections/${collection.id}/puzzles/first`, { allowed: /status of 400/ });
    await textOf(page.locator("h1")).toBe("Page not found");
    await page.goto(`/collections/${collection.id}`);
    await button(page, "Rename").click();
    await page.getByRole("textbox", { name: /^Name/ }).fill("  ");
    await button(page, "Save").click();
    await textOf(page.getByRole("alert")).toBe("Name must not be empty");

    await page.goto(`/submit?collection=${collection.id}`);
    await page.getByLabel("Time limit").fill("100000");
    await page.getByLabel("Tags").fill(`fine, ${"x".repeat(201)}`);
    await unfold(page, "a sweep of options");
    await page.getByLabel("Values of circular").fill(",");
    await button(page, "Start solving").click();
    await textOf(page.getByRole("alert")).toBe(
      "CPU time for each puzzle must be at most a day; item 2 of Tags must have at most 200 characters; " +
        "Values of circular must not be empty",
    );
  });

  test("a long run comes a page at a time, as a table or as boards, and exports whole", async () => {
    const { api } = site.platform;
    const page = await site.open(`/runs/${(await api.run(await api.upload(easyLevels(120)))).id}`);
    const firstNumber = (view) => textOf(view.locator("tbody td").first());
    await button(page, "Next").click();
    await firstNumber(page).toBe("51");
    expect((await page.locator("tbody tr").first().boundingBox()).y).toBeGreaterThan(0);
    await button(page, "Next").click();
    await textOf(page.locator(".pager")).toContain("101–120 of 120");
    await firstNumber(await site.open(page.url())).toBe("101");
    await button(page, "Previous").click();
    await firstNumber(page).toBe("51");

    await unfold(page, "Export");
    expect(jsonLines((await downloaded(link(page, /^JSON Lines/))).text)).toHaveLength(120);

    await page.getByRole("radio", { name: "Gallery" }).check();
    await soon(() => page.locator(".gallery .status-solved .keeper").count()).toBe(50);
  });

  test("a run that is not there, and a server that has gone, say what to do", async () => {
    const page = await site.open("/runs/9999", { allowed: /Failed to load resource/ });
    await link(page.getByRole("alert"), "Go to the runs").waitFor();
    expect(await button(page, "Try again").count()).toBe(0);
    await link(page, "Go to the runs").click();
    await labelsIn(page, "Runs").toContain("First try");
    await page.context().setOffline(true);
    await textOf(page.getByRole("alert")).toContain("The server does not answer");
    await page.context().setOffline(false);
    await page.getByRole("alert").waitFor({ state: "detached" });
  });
});
