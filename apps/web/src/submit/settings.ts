import type { RunChange, RunSettings } from "@solveyard/contracts";

export const TIME_UNITS = { ms: 1, s: 1000, min: 60_000, h: 3_600_000 } as const;
export type TimeUnit = keyof typeof TIME_UNITS;

export const DEFAULT_SETTINGS: Omit<RunSettings, "solver"> = {
  options: {},
  timeLimitMs: 10_000,
  memoryLimitMb: 2048,
  stateLimit: null,
  seed: 1,
  repeats: 1,
  race: 1,
  revision: null,
};

type SolverChoice = Pick<RunSettings, "solver" | "options">;

/** The largest unit that holds a time a whole number of times. */
export function unitFor(ms: number): TimeUnit {
  return (Object.keys(TIME_UNITS) as TimeUnit[]).findLast((unit) => ms % TIME_UNITS[unit] === 0) ?? "ms";
}

export function optionField(solver: string, option: string): string {
  return `option\n${solver}\n${option}`;
}

export function textOf(form: FormData, name: string): string {
  return String(form.get(name) ?? "").trim();
}

export function readSettings(form: FormData): Omit<RunSettings, keyof SolverChoice> {
  const number = (name: string): number => Number(textOf(form, name));
  return {
    timeLimitMs: number("time") * TIME_UNITS[textOf(form, "timeUnit") as TimeUnit],
    memoryLimitMb: number("memory"),
    stateLimit: number("states") || null,
    seed: number("seed"),
    repeats: number("repeats"),
    race: 1,
    revision: null,
  };
}

/** Options go as text, which the server reads by their declared types. */
export function readSolvers(form: FormData): SolverChoice[] {
  return form.getAll("solver").map((value) => {
    const solver = String(value);
    const prefix = optionField(solver, "");
    const fields = [...form.keys()].filter((name) => name.startsWith(prefix) && textOf(form, name) !== "");
    return {
      solver,
      options: Object.fromEntries(fields.map((name) => [name.slice(prefix.length), textOf(form, name)])),
    };
  });
}

export function readNames(form: FormData): Required<Pick<RunChange, "label" | "tags">> {
  const tags = textOf(form, "tags")
    .split(",")
    .map((tag) => tag.trim());
  return { label: textOf(form, "label") || null, tags: [...new Set(tags)].filter(Boolean) };
}
