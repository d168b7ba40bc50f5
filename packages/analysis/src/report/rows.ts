// Sorts a report's runs into rows, and names each row by what sets it apart from the others.
import type { RunFacts } from "../compare/matchup.ts";
import { duration, formatCount } from "../text/words.ts";

function hasSettings({ options, timeLimitMs }: RunFacts): boolean {
  return options !== null && timeLimitMs !== null;
}

/** A run whose settings are not recorded, such as an import, may have had any, so it shares its row with no other. */
function settingsKey(run: RunFacts): string {
  const { id, solver, options, timeLimitMs, memoryLimitMb, stateLimit, race, threads } = run;
  const sortedOptions = options && Object.entries(options).sort(([one], [other]) => one.localeCompare(other));
  return JSON.stringify([
    solver,
    hasSettings(run) ? sortedOptions : id,
    timeLimitMs,
    memoryLimitMb,
    stateLimit,
    race,
    threads,
  ]);
}

/** Groups the runs that differ in nothing but their seeds. A run with no result yet has no version, and fits any of its revision. */
export function groupAlike<Item extends { run: RunFacts }>(items: Item[]): Item[][] {
  const rows: { key: string; version: string; items: Item[] }[] = [];
  for (const item of items) {
    const key = settingsKey(item.run);
    const version = item.run.solverVersions.join();
    const fits = (one: (typeof rows)[number]): boolean =>
      one.version && version ? one.version === version : one.items[0].run.revision === item.run.revision;
    const row = rows.find((one) => one.key === key && fits(one));
    if (!row) {
      rows.push({ key, version, items: [item] });
      continue;
    }
    row.items.push(item);
    row.version ||= version;
  }
  return rows.map((row) => row.items);
}

/**
 * A row holds each seed once. A seed that comes again starts another row, since the solver may have changed in between, in a
 * way that its version does not show.
 */
export function groupIntoRows<Item extends { run: RunFacts }>(items: Item[]): Item[][] {
  return groupAlike(items).flatMap((alike) => {
    const rows: Item[][] = [];
    const uses = new Map<number | null, number>();
    for (const item of alike) {
      const { seed } = item.run;
      // A file of a race's results has no one seed.
      const row = seed === null ? 0 : (uses.get(seed) ?? 0);
      uses.set(seed, row + 1);
      rows[row] = [...(rows[row] ?? []), item];
    }
    return rows;
  });
}

type Trait = (run: RunFacts) => string;

const LIMITS: Trait[] = [
  ({ timeLimitMs }) => (timeLimitMs === null ? "" : duration(timeLimitMs)),
  ({ memoryLimitMb }) => (memoryLimitMb === null ? "" : `${formatCount(memoryLimitMb)} MB`),
  ({ stateLimit }) => (stateLimit === null ? "" : `${formatCount(stateLimit)} states`),
  ({ threads }) => (threads > 1 ? `${threads} threads` : ""),
  ({ race }) => (race === 1 ? "" : `race ${race ?? ""}`.trim()),
];

/** `all` holds one run of each row. */
export function rowName(run: RunFacts, all: RunFacts[]): string {
  const namesakes = all.filter(({ solver }) => solver === run.solver);
  const telling = (traits: Trait[], among: RunFacts[]): string[] =>
    traits.filter((trait) => among.some((other) => trait(other) !== trait(run))).map((trait) => trait(run));
  const options = Object.keys(run.options ?? {}).map(
    (name): Trait =>
      (one) =>
        `${name}=${one.options?.[name]}`,
  );
  const isTwin = (other: RunFacts): boolean =>
    other !== run &&
    other.solverVersions.join() === run.solverVersions.join() &&
    settingsKey(other) === settingsKey(run);
  const needsId = hasSettings(run) ? namesakes.some(isTwin) : namesakes.length > 1;
  const words = [
    run.solver,
    ...telling(
      [(one) => one.solverVersions.join("+")],
      namesakes.filter((one) => one.solverVersions.length > 0),
    ),
    ...telling(
      options,
      namesakes.filter((one) => one.options !== null),
    ),
    ...(hasSettings(run) ? telling(LIMITS, all.filter(hasSettings)) : []),
    needsId ? `(${run.id})` : "",
  ];
  return words.filter(Boolean).join(" ");
}
