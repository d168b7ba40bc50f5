// How soon a large run's page shows its results, in a browser that has nothing cached.
import { readFileSync } from "node:fs";
import { type Browser, chromium } from "playwright-core";
import { executablePath } from "../../test/support/chromium.ts";
import { type BenchContext, median, secondsFor } from "../harness.ts";
import { onRig, writeLevels } from "../platform/rig.ts";

const LEVELS = 100_000;
const VISITS = 5;
const TARGET_S = 1;

async function secondsToOpen(browser: Browser, url: string): Promise<number> {
  const page = await browser.newPage();
  const seconds = await secondsFor(async () => {
    await page.goto(url, { waitUntil: "commit" });
    await page.waitForFunction(() => document.querySelector("tbody .name") !== null);
  });
  await page.close();
  return seconds;
}

export default async function dashboard({ scratch, report }: BenchContext): Promise<void> {
  if (!executablePath) throw new Error("this suite needs Chromium");
  const levels = readFileSync(writeLevels(scratch, LEVELS), "utf8");
  await onRig("embedded", async ({ api }) => {
    const run = await api.run(await api.upload(levels));
    const browser = await chromium.launch({ executablePath });
    const visits: number[] = [];
    try {
      while (visits.length < VISITS) visits.push(await secondsToOpen(browser, `${api.url}/runs/${run.id}`));
    } finally {
      await browser.close();
    }
    const seconds = median(visits);
    report({
      work: "Opening a run of 100,000 results, embedded",
      measured: `median ${seconds.toFixed(2)} s, slowest ${Math.max(...visits).toFixed(2)} s`,
      target: `${TARGET_S} s`,
      met: seconds <= TARGET_S,
    });
  });
}
