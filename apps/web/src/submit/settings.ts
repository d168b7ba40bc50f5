// Reads the forms that start and change runs into the requests of the API.
import { namesSeveralCommits, type RetryRequest, type RunChange } from "@solveyard/contracts";
import { listOf, numberOf, textOf } from "../lib/form.ts";

export const TIME_UNITS = { ms: 1, s: 1000, min: 60_000, h: 3_600_000 } as const;
type TimeUnit = keyof typeof TIME_UNITS;

/** The fields of a solver's options, and of the values to sweep them over, are named by these and the option. */
export const OPTION_FIELD = "options.";
export const SWEEP_FIELD = "sweep.";

/** The largest unit that holds a time a whole number of times. */
export function unitFor(ms: number): TimeUnit {
  return (Object.keys(TIME_UNITS) as TimeUnit[]).findLast((unit) => ms % TIME_UNITS[unit] === 0) ?? "ms";
}

function readFilled<Value>(
  form: FormData,
  prefix: string,
  read: (form: FormData, name: string) => Value,
): Record<string, Value> {
  const filled = [...form.keys()].filter((name) => name.startsWith(prefix) && textOf(form, name) !== "");
  return Object.fromEntries(filled.map((name) => [name.slice(prefix.length), read(form, name)]));
}

export function readScheduling(form: FormData): Pick<RunChange, "priority" | "maxProcesses"> {
  return { priority: textOf(form, "priority") as RunChange["priority"], maxProcesses: numberOf(form, "maxProcesses") };
}

/** All but the solver. Options go as text, which the server reads by their declared types. */
export function readSettings(form: FormData): RetryRequest {
  const number = (name: string): number => Number(textOf(form, name));
  return {
    timeLimitMs: number("timeLimitMs") * TIME_UNITS[textOf(form, "timeUnit") as TimeUnit],
    memoryLimitMb: number("memoryLimitMb"),
    stateLimit: numberOf(form, "stateLimit"),
    seed: number("seed"),
    repeats: number("repeats"),
    race: numberOf(form, "race") ?? 1,
    threads: numberOf(form, "threads") ?? 1,
    revision: textOf(form, "revision") || null,
    options: readFilled(form, OPTION_FIELD, textOf),
    ...readScheduling(form),
  };
}

export function readSelection(form: FormData): Pick<RetryRequest, "positions" | "unsolved"> {
  return { positions: textOf(form, "positions") || undefined, unsolved: form.has("unsolved") || undefined };
}

/** Null when the form asks for just one run. */
export function readExperiment(
  form: FormData,
): { solvers: string[]; sweep: Record<string, string[]>; seeds: number; revision: null; revisions?: string[] } | null {
  const solvers = form.getAll("solver").map(String);
  const sweep = readFilled(form, SWEEP_FIELD, listOf);
  const seeds = numberOf(form, "seeds") ?? 1;
  const revisions = textOf(form, "revision")
    .split(/[\s,]+/)
    .filter(Boolean);
  const isOneRun =
    solvers.length <= 1 && seeds <= 1 && Object.keys(sweep).length === 0 && !namesSeveralCommits(revisions);
  return isOneRun ? null : { solvers, sweep, seeds, revision: null, ...(revisions.length > 0 && { revisions }) };
}

export function readNames(form: FormData): Pick<RunChange, "label" | "tags"> {
  return { label: textOf(form, "label") || null, tags: listOf(form, "tags") };
}
