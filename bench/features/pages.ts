// Every page of the dashboard, in a browser that has nothing cached, until no part of it is loading.
import { chromium } from "playwright-core";
import { executablePath } from "../../test/support/chromium.ts";
import type { Feature, Work } from "./stage.ts";

const PATHS = `/runs /runs/{run} /submit /collections /collections/{collection} /collections/{collection}/puzzles/1
  /experiments /experiments/{experiment} /compare?base={run}&head={importedRun} /report?runs={run},{importedRun}
  /workers /bin /disk /users /audit`.split(/\s+/);

function isShown(): boolean {
  return document.querySelector("main h1") !== null && document.querySelector(".loading") === null;
}

function bytesLoaded(): number {
  const loads = performance.getEntriesByType("resource") as PerformanceResourceTiming[];
  return loads.reduce((total, { encodedBodySize }) => total + encodedBodySize, 0);
}

export const PAGES: Feature[] = PATHS.map((path) => ({
  name: `page ${path}`,
  async prepare(stage): Promise<Work> {
    if (!executablePath) throw new Error("timing a page needs Chromium");
    const url = (await stage.api()).url + (await stage.fill(path));
    const browser = await chromium.launch({ executablePath });
    stage.passing.onClose(() => browser.close());
    const page = await browser.newPage({ extraHTTPHeaders: { Authorization: `Bearer ${stage.token}` } });
    return async () => {
      await page.goto(url, { waitUntil: "commit" });
      await page.waitForFunction(isShown);
      const fault = await page.evaluate(() => document.querySelector("main [role=alert]")?.textContent);
      if (fault) throw new Error(`${path} says: ${fault}`);
      return page.evaluate(bytesLoaded);
    };
  },
}));
