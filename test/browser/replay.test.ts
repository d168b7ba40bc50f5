import { describe, expect, test } from "vitest";
import {
  button,
  card,
  downloaded,
  figure,
  hasBrowser,
  labelled,
  labelsIn,
  link,
  PHONE,
  soon,
  textOf,
  useSite,
} from "./browser.ts";

/** Its one shortest solution is rrRRR. */
const CORRIDOR = "#########\n#@  $  .#\n#########\n";
const CLASSIC = "BAAC\nBAAC\nDEEF\nDGHF\nI..J\n";

const status = (page) => textOf(page.locator("output"));
const placeOf = (piece) => soon(() => piece.evaluate((element) => element.style.transform));

describe.skipIf(!hasBrowser)("a puzzle's page, in Chromium", () => {
  const site = useSite();

  async function openSolved(text, settings) {
    const { api } = site.platform;
    const run = await api.run(await api.upload(text, "puzzle.txt"), settings);
    const page = await site.open(`/runs/${run.id}`);
    await page.locator("tbody .name").click();
    return page;
  }

  test("a Sokoban solution plays to the end, and steps and scrubs", async () => {
    const page = await openSolved(CORRIDOR);
    await page.getByRole("img", { name: "0 of 1 box on goals" }).waitFor();
    await button(page, "Play").click();
    await status(page).toBe("Move 5 of 5 · push 3 of 3");
    await page.getByRole("img", { name: "1 of 1 box on goals" }).waitFor();
    await button(page, "Step back").click();
    await placeOf(page.locator(".box")).toBe("translate(6px, 1px)");
    await page.getByRole("slider").fill("1");
    await placeOf(page.locator(".keeper")).toBe("translate(2px, 1px)");
    await placeOf(page.locator(".box")).toBe("translate(4px, 1px)");
  });

  test("the keyboard drives a replay, and the address keeps its place", async () => {
    const page = await openSolved(CORRIDOR);
    await status(page).toMatch(/^Move 0 /);
    const keys = {
      ArrowRight: 1,
      "Shift+ArrowRight": 3,
      ArrowLeft: 2,
      End: 5,
      "Shift+ArrowLeft": 4,
      Home: 0,
      Space: 5,
    };
    for (const [key, move] of Object.entries(keys)) {
      await page.keyboard.press(key);
      await status(page).toMatch(`Move ${move} of 5`);
    }
    await page.keyboard.press("+");
    await soon(() => page.getByLabel("Speed").inputValue()).toBe("2");
    await page.keyboard.press("ArrowLeft");
    await soon(() => page.url()).toContain("step=4");
    await status(await site.open(page.url())).toBe("Move 4 of 5 · push 2 of 3");
  });

  test("the classic Klotski board names its pieces, and Cao Cao reaches the exit in 81 moves", async () => {
    const page = await openSolved(CLASSIC);
    await soon(() => page.locator(".piece.target").textContent()).toBe("曹操Cao Cao");
    await soon(() => page.locator(".piece.across").textContent()).toBe("关羽Guan Yu");
    await page.getByLabel("Speed").selectOption("64");
    await button(page, "Play").click();
    await status(page).toMatch(/^Move 81 of 81 · step (\d+) of \1 · Cao Cao$/);
    await placeOf(page.locator(".piece.target")).toBe("translate(0px, 3px)");
  });

  test("N-Queens is a chessboard when small, and a plot with a score trace when large", async () => {
    const small = await openSolved("8 3,1\n");
    await soon(() => small.locator(".queen").count()).toBe(8);
    await placeOf(small.locator(".queen.pinned")).toBe("translate(3px, 1px)");

    const large = await openSolved("300\n", { solver: "min-conflicts" });
    const plot = large.getByRole("img", { name: "A solution on a board of 300 × 300" });
    const inked = (canvas) =>
      canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);
    await soon(() => plot.evaluate(inked)).toBe(true);
    await large.getByRole("img", { name: /^The score goes from -?\d+ to 0$/ }).waitFor();
  });

  test("SAT shows its counters and its assignment", async () => {
    const page = await openSolved("p cnf 2 2\n1 0\n-1 -2 0\n");
    await textOf(figure(page, "Conflicts")).toBe("0");
    expect(await card(page, "Satisfying assignment").getByRole("listitem").allInnerTexts()).toEqual(["1", "−2"]);
  });

  test("a puzzle lists its result in every run, and shows the one that is chosen", async () => {
    const { api } = site.platform;
    const collection = await api.upload("########\n#@     #\n# $ $  #\n#    ..#\n########\n");
    await api.run(collection, { label: "Ample" });
    await api.run(collection, { label: "Starved", solver: "bfs", stateLimit: 1 });
    const page = await site.open(`/collections/${collection.id}/puzzles/1`);
    await labelsIn(page, "Results in every run").toEqual(["Starved", "Ample"]);
    await textOf(card(page, "Result")).toMatch(/Solved.*Ample/s);
    await link(page, labelled("Starved")).click();
    await textOf(card(page, "Result")).toMatch(/Gave up.*states.*Starved/s);
    expect(await page.getByRole("slider").count()).toBe(0);
  });

  test("the address names the run and the step that are shown, through clicks and Back", async () => {
    const { api } = site.platform;
    const collection = await api.upload("##########\n#@   $  .#\n##########\n");
    const first = await api.run(collection, { label: "First" });
    const page = await site.open(`/collections/${collection.id}/puzzles/1`, {
      permissions: ["clipboard-read", "clipboard-write"],
    });
    await status(page).toMatch(/^Move 0 /);
    await page.keyboard.press("End");
    await button(page, "Copy link").click();
    await soon(() => page.evaluate(() => navigator.clipboard.readText())).toMatch(
      new RegExp(`run=${first.id}&.*step=6`),
    );
    await page.keyboard.press("ArrowLeft");
    await status(page).toMatch(/^Move 5 /);

    const runs = page.getByRole("table", { name: "Results in every run" });
    await link(runs, labelled("First")).click();
    expect(page.url()).toContain("step=5");
    await api.run(collection, { label: "Second" });
    await link(runs, labelled("Second")).click();
    await textOf(card(page, "Result")).toContain("Second");
    await status(page).toMatch(/^Move 0 /);
    await page.keyboard.press("ArrowRight");
    await status(page).toMatch(/^Move 1 /);
    await page.goBack();
    await textOf(card(page, "Result")).toContain("First");
    await status(page).toMatch(/^Move 5 /);

    await button(page, "To the start").click();
    await page.keyboard.press("Space");
    await status(page).toMatch(/^Move 6 /);
  });

  test("on a phone, Play is on the screen below a tall board, and a large level has a picture in the gallery", async () => {
    const rows = ["#".repeat(60), `${"#@$.".padEnd(59)}#`, ...Array(100).fill(`${"#".padEnd(59)}#`), "#".repeat(60)];
    const run = await site.platform.api.run(await site.platform.api.upload(rows.join("\n")));
    const page = await site.open(`/runs/${run.id}?view=gallery`, PHONE);
    await page.locator(".gallery .keeper").waitFor();
    await page.locator(".gallery a").click();
    const { y, height } = await button(page, "Play").boundingBox();
    expect(y + height).toBeLessThanOrEqual(PHONE.viewport.height);
  });

  test("a solution is copied by a page that is not given the clipboard, as over plain HTTP", async () => {
    const page = await openSolved(CORRIDOR);
    await page.evaluate(() => {
      Object.defineProperty(window, "isSecureContext", { value: false });
      Object.defineProperty(navigator, "clipboard", { value: undefined });
      document.addEventListener("copy", () => Object.assign(window, { copied: String(getSelection()) }), true);
    });
    await button(page, "Copy solution").click();
    await soon(() => page.evaluate("window.copied")).toBe("rrRRR");
  });

  test("a long solution has its own loading and failed states", async () => {
    const { api } = site.platform;
    const run = await api.run(await api.upload("20000\n"));
    const page = await site.open("about:blank", { allowed: /ERR_FAILED/ });
    let release: () => void;
    const released = new Promise<void>((resolve) => {
      release = resolve;
    });
    await page.route("**/solution*", (route) => released.then(() => route.abort()));
    await page.goto(`/collections/${run.collectionId}/puzzles/1`);
    await page.getByText("Loading the solution…").waitFor();
    expect(await page.getByText("No queen is placed").count()).toBe(0);
    release();
    await button(page, "Try again").waitFor();
    await page.unrouteAll();
    await button(page, "Try again").click();
    await page.getByRole("img", { name: "A solution on a board of 20,000 × 20,000" }).waitFor();
  });

  test("on a phone a formula is called unsatisfiable at the top, with whether that was checked", async () => {
    const { api } = site.platform;
    const collection = await api.upload("p cnf 2 4\n1 2 0\n1 -2 0\n-1 2 0\n-1 -2 0\n", "square.cnf");
    const [plain, proven] = [await api.run(collection), await api.run(collection, { options: { proof: true } })];
    const page = await site.open(`/collections/${collection.id}/puzzles/1?run=${plain.id}`, PHONE);
    await textOf(page.locator(".page-header .outcome")).toMatch(/^Unsatisfiable\s+\(checked\)$/);
    await textOf(card(page, "Result")).toContain("Checked: the checker confirmed it");
    await link(page, `Run ${proven.id}`).click();
    await textOf(page.locator(".page-header .outcome")).toMatch(/Unsatisfiable\s+\(proof checked\)/);
    const proof = await downloaded(link(page, "Download the proof"));
    expect(proof).toEqual({
      name: "square.cnf proof.drat",
      text: await api.text(`/runs/${proven.id}/results/1/proof`),
    });
  });
});
