import type { Run } from "@solveyard/contracts";
import { Random } from "@solveyard/solver/core/random.ts";
import { compare } from "../compare.ts";
import { pairUp } from "../pairs.ts";
import { RunTable } from "../run-table.ts";
import { settingOf } from "../setting.ts";
import { type Measured, type Standing, standingOf, withoutResult } from "../standing.ts";
import type { Steps } from "../steps.ts";

export function finish<Value>(steps: Steps<Value>): Value {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

const result = (fields: Partial<Measured>) => standingOf({ ...withoutResult("pending"), cpuMs: 1, ...fields });
export const solved = (fields: Partial<Measured> = {}) =>
  result({ status: "solved", moves: 40, pushes: 10, explored: 1000, ...fields });
export const unsolvable = (fields: Partial<Measured> = {}) =>
  result({ status: "unsolvable", explored: 1000, ...fields });
export const gaveUp = (limit: Measured["limit"] = "time", fields: Partial<Measured> = {}) =>
  result({ status: "gave-up", limit, cpuMs: 10_000, explored: 1e6, ...fields });
export const failed = () => result({ status: "error" });

export const many = <Item>(count: number, make: (index: number) => Item) =>
  Array.from({ length: count }, (_, index) => make(index));

/** Gives log-normal factors around 1. */
export function noiseSource(seed: number, sigma: number) {
  const random = new Random(seed);
  const normal = () => Math.sqrt(-2 * Math.log(1 - random.fraction())) * Math.cos(2 * Math.PI * random.fraction());
  return () => Math.exp(sigma * normal());
}

export type RunFields = Partial<Run & { external: boolean }>;

export function runOf(standings: (Standing | null)[], fields: RunFields = {}) {
  const count = (status: string) => standings.filter((standing) => standing?.status === status).length;
  const total = standings.filter(Boolean).length;
  return {
    id: "1",
    collectionId: "1",
    collectionName: "levels",
    kind: "sokoban",
    parentId: null,
    label: null,
    tags: [],
    solver: "auto",
    options: {},
    timeLimitMs: 10_000,
    memoryLimitMb: 2048,
    stateLimit: null,
    seed: 1,
    repeats: 1,
    solverVersions: ["1"],
    machines: ["desk"],
    state: "finished" as const,
    waiting: null,
    incomplete: false,
    total,
    done: total - count("pending"),
    counts: {
      solved: count("solved"),
      unsolvable: count("unsolvable"),
      "gave-up": count("gave-up"),
      invalid: 0,
      cancelled: count("cancelled"),
      error: count("error"),
    },
    cpuMs: 0,
    decidedCpuMs: 0,
    explored: 0,
    createdAt: "2026-01-01T00:00:00.000Z",
    startedAt: null,
    finishedAt: null,
    external: false,
    ...fields,
  };
}

export function tableOf(standings: (Standing | null)[]) {
  const table = new RunTable(standings.length);
  for (const [index, standing] of standings.entries()) if (standing) table.set(index + 1, standing);
  return table;
}

/** Two runs of one collection. Unless the fields say otherwise, the head is a new version on the same machine. */
export function compared(
  base: (Standing | null)[],
  head: (Standing | null)[],
  headFields: RunFields = {},
  baseFields: RunFields = {},
) {
  const runs = { base: runOf(base, baseFields), head: runOf(head, { id: "2", solverVersions: ["2"], ...headFields }) };
  const whole = finish(compare(settingOf(runs.base, runs.head), pairUp(tableOf(base), tableOf(head), null)));
  return { ...whole, comparison: { ...whole.summary, ...runs } };
}

export const summaryOf = (...given: Parameters<typeof compared>) => compared(...given).summary;
