import { expect, test } from "vitest";
import { ago, bytes, change, duration, percent, puzzleName, rate, roughly, words } from "./format.ts";
import { compareManyPath, withParams } from "./paths.ts";

test.each([
  [null, "–"],
  [0, "0 ms"],
  [0.0421, "42.1 µs"],
  [0.9999, "1 ms"],
  [12.34, "12.3 ms"],
  [999.6, "1 s"],
  [59_990, "1 min"],
  [119_700, "2 min"],
  [150_000, "2 min 30 s"],
  [3_599_900, "1 h"],
  [5_400_000, "1 h 30 min"],
  [90_000_000, "1 d 1 h"],
])("a duration of %s ms reads %s", (ms, text) => {
  expect(duration(ms)).toBe(text);
});

test("a share reads 100% only when it is all", () => {
  expect([percent(99_999, 100_000), percent(3, 3), percent(0, 0)]).toEqual(["99.9%", "100%", "–"]);
});

test("sizes, names and ages are in plain words", () => {
  expect([bytes(0), bytes(1536), bytes(2 ** 31)]).toEqual(["0 B", "1.5 KB", "2 GB"]);
  expect(words("learnedClauses")).toBe("Learned clauses");
  const then = "2026-01-01T00:00:00Z";
  const later = [-5000, 90_000, 86_400_000].map((ms) => ago(then, Date.parse(then) + ms));
  expect(later).toEqual(["just now", "1 min ago", "1 day ago"]);
});

test("a ratio is put as a percentage near 1, and as a factor beyond 2", () => {
  const ratios = [0.0025, 0.75, 1.004, 1.5, 2];
  expect(ratios.map(change)).toEqual(["400× less", "25% less", "about the same", "50% more", "2× more"]);
});

test("a slow rate takes a larger unit, and an estimate drops false precision", () => {
  expect([1234.5, 0.5, 0.001].map(rate)).toEqual(["1,235/s", "30/min", "3.6/h"]);
  expect([20, 3900, 200_400, 620_000].map(roughly)).toEqual(["1 s", "4 s", "3 min 20 s", "10 min"]);
});

test.each([
  [{ title: "Quay", file: "a.sok", index: 2 }, "Quay"],
  [{ title: "07", file: "a.sok", index: 2 }, "Puzzle 07"],
  [{ title: null, file: "sets/hole6.cnf", index: 1 }, "hole6.cnf"],
  [{ title: " ", file: "C:\\sets\\a.sok", index: 1200 }, "a.sok, no. 1,200"],
  [{ title: null, position: 3 }, "Puzzle 3"],
])("the puzzle %j is called %s", (puzzle, name) => {
  expect(puzzleName(puzzle)).toBe(name);
});

test("a path keeps users' text as one parameter, and drops empty ones", () => {
  expect(withParams("/", { tag: "a&b=c#d", q: "", run: null, step: 0 })).toBe("/?tag=a%26b%3Dc%23d&step=0");
});

test("the older of two ticked runs is the base, and three get a report", () => {
  const runs = ["3", "1", "2"].map((id) => ({ id, createdAt: `2026-01-0${id}` }));
  expect(compareManyPath(runs)).toBe("/report?runs=1%2C2%2C3");
  expect(compareManyPath(runs.slice(0, 2))).toBe("/compare?base=1&head=3");
});
