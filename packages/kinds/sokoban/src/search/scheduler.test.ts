import { Budget } from "@solveyard/solver";
import { expect, it } from "vitest";
import { Effort } from "./effort.ts";
import { interleave, runToEnd } from "./scheduler.ts";

/** The order of the slices, where each strategy spends the same effort on each of four. */
function slices(...strategies) {
  const effort = new Effort(new Budget());
  let order = "";
  const portfolio = strategies.map(({ name, share = 1, delay = 0, saves = 0 }) => ({
    name,
    delay,
    share: () => share,
    *start() {
      if (saves > 0) yield saves;
      for (let slice = 0; slice < 4; slice++) {
        order += name;
        effort.add(999);
        yield undefined;
      }
      return null;
    },
  }));
  expect(runToEnd(interleave(effort, portfolio))).toBeNull();
  return order;
}

it("strategies take turns by their shares", () => {
  expect(slices({ name: "a" }, { name: "b", share: 2 })).toBe("abbabbaa");
});

it("a delayed strategy joins in later", () => {
  expect(slices({ name: "a" }, { name: "b", delay: 1500 })).toBe("aabababb");
});

it("a strategy that saves up waits, and then runs without a break", () => {
  expect(slices({ name: "a" }, { name: "b", share: 2, saves: 4000 })).toBe("aaabbbba");
});
