import { describe, expect, test } from "vitest";
import { NO_PLAYER, ONE_PUSH } from "../support/levels.ts";
import { button, card, drawn, hasBrowser, link, soon, textOf, useSite } from "./browser.ts";

const TOKEN = "a-token-for-the-browser-tests";
const SIGNED_IN = { httpCredentials: { username: "anyone", password: TOKEN } };
const markup = (name) => `"><img src=x class=injected alt=${name}>&amp;`;

describe.skipIf(!hasBrowser)("a server with a token, in Chromium", () => {
  const site = useSite({ env: { SOLVEYARD_TOKEN: TOKEN } });

  test.each([
    ["no password", undefined],
    ["a wrong password", { username: "anyone", password: "wrong" }],
  ])("%s opens neither the dashboard nor the queues", async (_, httpCredentials) => {
    for (const path of ["/", "/admin/queues"]) {
      const page = await site.open("about:blank", { httpCredentials, allowed: /status of 401/ });
      const [response] = await Promise.all([page.waitForEvent("response"), page.goto(path).catch(() => {})]);
      expect(response.status()).toBe(401);
    }
  });

  test("the token as the password lets a user submit, watch and open the queues", async () => {
    // Bull Board's page names a web font, and the content security policy keeps the browser from asking for it.
    const page = await site.open("/submit", { ...SIGNED_IN, allowed: /^Loading the stylesheet .* has been blocked/ });
    await page.getByLabel("Or paste puzzles").fill(ONE_PUSH);
    await button(page, "Check the text").click();
    await button(page, "Start solving").click();
    await textOf(page.locator(".page-header .badge")).toBe("Finished");
    await link(page, "Queues").click();
    await textOf(page.locator("body")).toContain("built-in");
  });

  test("markup in titles, names, labels and tags stays text in every view", async () => {
    const { api } = site.platform;
    const [title, broken, name, label, tag] = ["title", "broken", "name", "label", "tag"].map(markup);
    const collection = await api.upload(`${ONE_PUSH}Title: ${title}\n\n${NO_PLAYER}Title: ${broken}\n`, name);
    const base = await api.run(collection, { label, tags: [tag] });
    const head = await api.run(collection, { label });
    const home = `/collections/${collection.id}`;
    const views = {
      "/": [name, label, tag],
      "/collections": [name],
      [`/submit?collection=${collection.id}`]: [name, broken],
      [`/runs/${base.id}`]: [name, label, tag, title, broken],
      [home]: [name, label, tag],
      [`${home}?tab=best`]: [title],
      [`${home}?tab=gallery`]: [title],
      "/disk": [name],
      [`${home}?tab=puzzles`]: [title, broken],
      [`${home}?tab=files`]: [name],
      [`${home}/puzzles/1`]: [title, label],
      [`${home}/puzzles/2`]: [broken],
      [`/compare?base=${base.id}&head=${head.id}&list=common`]: [title, label],
    };
    const page = await site.open("/", SIGNED_IN);
    for (const [path, texts] of Object.entries(views)) {
      await page.goto(path);
      await drawn(page);
      for (const text of texts) await textOf(page.locator("main")).toContain(text);
      expect(await page.locator(".injected").count(), path).toBe(0);
    }
    const scatter = card(page, "Puzzle by puzzle");
    await scatter.locator('[aria-label="dot"] path').first().hover({ force: true });
    await soon(() => scatter.locator('[aria-label="tip"]').textContent()).toContain("<img");
    expect(await page.locator(".injected").count()).toBe(0);
  });
});
