// Drives the built dashboard in a real Chromium.
import { readFile } from "node:fs/promises";
import { type Browser, type BrowserContextOptions, chromium, type Locator, type Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { executablePath } from "../support/chromium.ts";
import { type Platform, type PlatformOptions, startPlatform } from "../support/platform.ts";
import { Scratch } from "../support/scratch.ts";

export const hasBrowser = executablePath !== undefined;

/** Long enough for a loaded machine. Only a failing test waits it out. */
const PATIENCE_MS = 60_000;

export interface Visit extends BrowserContextOptions {
  /** Console errors that the test brings about on purpose. */
  allowed?: RegExp;
}

export interface Site {
  platform: Platform;
  scratch: Scratch;
  /** Opens a view in a new profile. The test fails if a page logs an error or asks another host for anything. */
  open(path: string, visit?: Visit): Promise<Page>;
}

async function openPage(browser: Browser, origin: string, { allowed, ...options }: Visit): Promise<Page> {
  const context = await browser.newContext({ baseURL: origin, reducedMotion: "reduce", ...options });
  context.setDefaultTimeout(PATIENCE_MS);
  const faults: string[] = [];
  await context.route(
    (url) => url.origin !== origin,
    (route) => {
      faults.push(`outside request: ${route.request().url()}`);
      return route.abort();
    },
  );
  // A request that the content security policy stops shows only here.
  context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  context.on("weberror", (failure) => faults.push(String(failure.error())));
  onTestFinished(async () => {
    await context.close();
    expect(faults.filter((fault) => !allowed?.test(fault))).toEqual([]);
  });
  return context.newPage();
}

/** Gives the suite that calls it a platform and a browser of its own. */
export function useSite(options?: PlatformOptions): Site {
  let browser: Browser;
  const site = {
    scratch: new Scratch(),
    async open(path, visit = {}) {
      const page = await openPage(browser, site.platform.url, visit);
      await page.goto(path);
      return page;
    },
  } as Site;
  beforeAll(async () => {
    site.platform = await startPlatform(site.scratch, options);
    browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
    site.scratch.onClose(() => browser.close());
  });
  afterAll(() => site.scratch.close());
  return site;
}

/** Asserts on a value that a page will come to have. */
export function soon<Value>(read: () => Value | Promise<Value>) {
  return expect.poll(read, { timeout: PATIENCE_MS });
}

export function textOf(locator: Locator) {
  return soon(() => locator.innerText());
}

export function button(scope: Page | Locator, name: string | RegExp): Locator {
  return scope.getByRole("button", { name, exact: true });
}

export function link(scope: Page | Locator, name: string | RegExp): Locator {
  return scope.getByRole("link", { name, exact: true });
}

export function card(page: Page, name: string | RegExp): Locator {
  return page.getByRole("region", { name, exact: true });
}

/** The headline number with this name. */
export function figure(page: Page, name: string): Locator {
  return page.locator(`.figures dt:text-is("${name}") + dd`);
}

/** The names in a table's rows, from the top. */
export function namesIn(page: Page, table: string) {
  return soon(() => page.getByRole("table", { name: table, exact: true }).locator(".name").allInnerTexts());
}

/** Waits until a view has all its data and has drawn its charts. */
export async function drawn(page: Page): Promise<void> {
  await page.locator("h1").waitFor();
  await soon(() => page.locator(".loading, .chart:empty").count()).toBe(0);
}

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true };

/** The page and the tables in it that would have to be scrolled sideways. */
export function overflowing(page: Page): Promise<string[]> {
  return page
    .locator("html, .table-scroll")
    .evaluateAll((all) => all.filter((one) => one.scrollWidth > one.clientWidth).map((one) => one.className || "page"));
}

/** A file of levels, each under its title. */
export function titled(levels: Record<string, string>): string {
  return Object.entries(levels)
    .map(([title, level]) => `${title}\n\n${level}`)
    .join("\n");
}

/** Clicks a link, and gives the name and the text of the file that it downloads. */
export async function downloaded(target: Locator): Promise<{ name: string; text: string }> {
  const [download] = await Promise.all([target.page().waitForEvent("download"), target.click()]);
  return { name: download.suggestedFilename(), text: await readFile(await download.path(), "utf8") };
}

/** Opens a menu or a folded part of a form. */
export function unfold(scope: Page | Locator, name: string | RegExp): Promise<void> {
  return scope.locator("summary", { hasText: name }).click();
}

/** Its shortest solution has 3 pushes and 3 moves. */
export const THREE_PUSHES = "#######\n#@$  .#\n#######\n";

/** Matches the name of a run with this label, whatever its number. */
export function labelled(label: string): RegExp {
  return new RegExp(`^Run \\d+ \\(${label}\\)$`);
}

/** The labels of the runs in a table's rows, from the top. */
export function labelsIn(page: Page, table: string) {
  const names = page.getByRole("table", { name: table, exact: true }).locator(".name");
  return soon(async () => (await names.allInnerTexts()).map((name) => /^Run \d+ \((.*)\)$/.exec(name)?.[1]));
}

/** What the page says that the latest action did. */
export function deed(page: Page) {
  return soon(async () => (await page.getByRole("status", { name: "What was done" }).innerText()).trim());
}

/** A double click as slow as a person's, so that the page has changed under its second half. */
export async function slowDoubleClick(target: Locator, between: () => Promise<unknown>): Promise<void> {
  const { mouse } = target.page();
  await target.click();
  await between();
  await mouse.down({ clickCount: 2 });
  await mouse.up({ clickCount: 2 });
}

/** Lets the page's next POST to a route of the API be served, and loses the answer. */
export function loseNextAnswer(page: Page, route: string): Promise<void> {
  return page.evaluate((path) => {
    const { fetch } = window;
    window.fetch = async (url, init) => {
      const response = await fetch(url, init);
      if (init?.method !== "POST" || new URL(String(url)).pathname !== path) return response;
      window.fetch = fetch;
      throw new TypeError("Failed to fetch");
    };
  }, `/api/v1${route}`);
}
