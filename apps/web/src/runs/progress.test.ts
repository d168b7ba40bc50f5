import { expect, test } from "vitest";
import { paceOf } from "./progress.ts";

const start = Date.parse("2026-01-01T00:00:00Z");
const running = {
  state: "running",
  waiting: null,
  total: 110,
  done: 30,
  counts: { solved: 20, invalid: 10, cancelled: 0 },
  startedAt: new Date(start).toISOString(),
  finishedAt: null,
  pausedAt: null,
  pausedMs: 0,
};

test("the rate leaves out results that took no work", () => {
  expect(paceOf(running, start + 10_000)).toEqual({ elapsedMs: 10_000, perSecond: 2, leftMs: 40_000 });
});

test("no time left is promised by a run that waits, has only just begun, or began after the browser's now", () => {
  expect(paceOf({ ...running, waiting: "no worker" }, start + 10_000).leftMs).toBeNull();
  expect(paceOf(running, start + 100).leftMs).toBeNull();
  expect(paceOf(running, start - 5000)).toEqual({ elapsedMs: 0, perSecond: null, leftMs: null });
});

test("an ended run's rate stands still", () => {
  const counts = { ...running.counts, cancelled: 80 };
  const ended = { ...running, state: "cancelled", done: 110, counts, finishedAt: new Date(start + 500).toISOString() };
  expect(paceOf(ended, start + 99_000)).toEqual({ elapsedMs: 500, perSecond: 40, leftMs: null });
});

test("paused time counts neither during the pause nor after it", () => {
  const paused = { ...running, paused: true, pausedAt: new Date(start + 10_000).toISOString() };
  expect(paceOf(paused, start + 99_000)).toEqual({ elapsedMs: 10_000, perSecond: 2, leftMs: null });
  expect(paceOf({ ...running, pausedMs: 89_000 }, start + 99_000)).toEqual(paceOf(running, start + 10_000));
});
