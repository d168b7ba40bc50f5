// The library: what the package `solveyard` exports under Node. Each function does what the command of its name does.

import { Readable } from "node:stream";
import { compareFiles, type FileComparison, type FileRun, rankFiles } from "@solveyard/analysis";
import { gradeCollection, gradeOf } from "@solveyard/answers";
import { BUILT_IN } from "@solveyard/built-in-kinds";
import {
  type Grade,
  type GradeChoice,
  Refusal,
  type Report,
  type Result as ResultFields,
  RunSettings,
  type Trust,
} from "@solveyard/contracts";
import { readResults } from "@solveyard/export/read";
import { type Checked, checkCollection, LocalFiles, type ReadHints } from "@solveyard/intake";
import { loadKinds } from "@solveyard/intake/plug-ins";
import { solveCollection } from "@solveyard/runner";
import type { Options, Registry } from "@solveyard/solver";
import { z } from "zod";
import { type Collection, JOBS, ON_WARNING, PROGRAMS, parseOptions, SIGNAL, warnProcess } from "./calls.ts";

export * from "./portable.ts";
export * from "./study.ts";
export { type Collection, type Grade, Refusal, type Report };

const SolveSettings = RunSettings.partial().extend({
  jobs: JOBS,
  only: z.string().optional(),
  solvers: z.string().optional(),
  proofs: z.string().optional(),
  logs: z.string().optional(),
  onWarning: ON_WARNING,
  signal: SIGNAL,
});

/** A result also has a length for each measure, such as `moves`. */
export type Result = ResultFields & Record<"moves" | "pushes" | "steps", number | null> & Record<string, unknown>;

/** The path of a file, or the rows that it would hold. */
type Rows = string | readonly object[];

interface FileOptions {
  /** The paths of modules with your own kinds. */
  kinds?: readonly string[];
  /** Hears of each file that is skipped. By default that is a warning of the process. */
  onWarning?(message: string): void;
}

async function withFiles<Value>(
  registry: Registry,
  { onWarning = warnProcess }: FileOptions,
  use: (files: LocalFiles) => Promise<Value>,
): Promise<Value> {
  const files = new LocalFiles(registry, onWarning);
  try {
    return await use(files);
  } finally {
    files.close();
  }
}

/** Rows are written to a file, so that one reader checks them, wherever they come from. */
async function pathOf(files: LocalFiles, rows: Rows): Promise<string> {
  if (typeof rows === "string") return rows;
  return files.spool(files.anySize).write(Readable.from(rows).map((row) => Buffer.from(`${JSON.stringify(row)}\n`)));
}

async function runOf(files: LocalFiles, results: Rows, role: string): Promise<FileRun> {
  const name = typeof results === "string" ? results : role;
  return readResults(files, name, await pathOf(files, results));
}

export async function read(
  paths: string | readonly string[],
  options: ReadHints & FileOptions = {},
): Promise<Collection> {
  const registry = await loadKinds(BUILT_IN, options.kinds ?? []);
  return withFiles(registry, options, async (files) => {
    const { kind, entries } = await files.collection([paths].flat(), options);
    return { kind, entries: [...entries], registry };
  });
}

export function check(collection: Collection): Checked[] {
  return [...checkCollection(collection)];
}

export async function solve(collection: Collection, options: z.input<typeof SolveSettings> = {}): Promise<Result[]> {
  const {
    jobs,
    only,
    solvers,
    proofs,
    logs,
    signal,
    onWarning = warnProcess,
    ...settings
  } = parseOptions(SolveSettings, options);
  signal?.throwIfAborted();
  const processes = { entry: PROGRAMS.solver, processes: jobs, registry: collection.registry };
  const results: Result[] = [];
  for await (const solved of solveCollection(
    collection,
    { settings, only, solvers, proofs, logs, onWarning },
    processes,
  ).results(signal))
    for (const { result } of solved) results.push(result as Result);
  signal?.throwIfAborted();
  return results;
}

type GradeOptions = GradeChoice & ReadHints & FileOptions & { options?: Options };

/** With null for the collection, each row brings its own `puzzle`. */
export async function grade(
  collection: Collection | null,
  answers?: Rows,
  options: GradeOptions = {},
): Promise<Grade[]> {
  const registry = collection?.registry ?? (await loadKinds(BUILT_IN, options.kinds ?? []));
  return withFiles(registry, options, async (files) => {
    const grades: Grade[] = [];
    if (Array.isArray(answers) && answers.length === 0) return grades;
    const request = { ...options, answers: answers && (await pathOf(files, answers)) };
    for await (const batch of gradeCollection(files, collection, request))
      for (const row of batch) grades.push(gradeOf(row, registry.measures));
    return grades;
  });
}

export type Comparison = FileComparison["comparison"] & Pick<FileComparison, "puzzles">;

export async function compare(base: Rows, head: Rows, options: Trust & FileOptions = {}): Promise<Comparison> {
  const registry = await loadKinds(BUILT_IN, options.kinds ?? []);
  return withFiles(registry, options, async (files) => {
    const runs = [await runOf(files, base, "base"), await runOf(files, head, "head")] as const;
    const { comparison, puzzles } = compareFiles(...runs, registry.measures, options);
    return { ...comparison, puzzles };
  });
}

export async function report(runs: readonly Rows[], options: Trust & FileOptions = {}): Promise<Report> {
  if (runs.length === 0) throw new Refusal("invalid", "a report needs at least one run");
  return withFiles(await loadKinds(BUILT_IN, options.kinds ?? []), options, (files) =>
    rankFiles(runs, (run) => runOf(files, run, String(runs.indexOf(run) + 1)), options),
  );
}
