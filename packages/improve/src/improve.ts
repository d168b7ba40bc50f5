// The whole of `improve`: read the files, run the passes, save the results, and sum up.
import { buffer } from "node:stream/consumers";
import { storedAnswers } from "@solveyard/answers";
import { type Measure, Refusal, type RunSettings, rulesOf, type ServiceLimits } from "@solveyard/contracts";
import { resultFormat } from "@solveyard/export";
import { kindNamed, type ReadOptions, type Spool } from "@solveyard/intake";
import type { Kind, Options, Registry } from "@solveyard/solver";
import { here, type Machine } from "./here.ts";
import { Known } from "./known.ts";
import { besideOf, type Input, layOut } from "./layout.ts";
import { onServer, type Server } from "./on-server.ts";
import { answersAt, checkIsEarlierOutput, copyOf, type Output, readInto } from "./outputs.ts";
import { bytesAt, checkWritable } from "./overwrite.ts";
import { type Goal, runPasses } from "./passes.ts";
import { asExport, type Rendering, withSolutions } from "./render.ts";
import { type Saved, save, saveServerExport } from "./save.ts";
import { type Summary, summaryOf } from "./summary.ts";

export interface ImproveOptions {
  registry: Registry;
  by?: Measure | undefined;
  ruleOptions: Options;
  /** For each puzzle in each pass. */
  limits: Partial<RunSettings>;
  format?: string | undefined;
  /** A file or a folder. Without it, the results go to `print`. */
  output?: string | undefined;
  print(bytes: Uint8Array): Promise<void>;
  /** Ends the solving early. All that has been found by then is saved. */
  interrupt: AbortSignal;
}

interface FileOptions extends ImproveOptions {
  reading: Omit<ReadOptions, "spool">;
  /** The caller removes what this makes. */
  openSpool(limits: ServiceLimits): Spool;
}

export interface Report {
  summary: Summary;
  saved: Saved[];
  /** One output that cannot be written does not cost the others. */
  unsaved: Refusal[];
}

function goalOf(kind: Kind, { by = kind.measures?.[0], ruleOptions }: ImproveOptions): Goal {
  if (by && !kind.measures?.includes(by)) throw new Refusal("invalid", `${kind.label} has no measure "${by}"`);
  return { kind, by, rules: rulesOf(kind, ruleOptions) };
}

function formatOf(kind: Kind, { format }: ImproveOptions): string {
  return resultFormat(kind, format ?? kind.exportFormats?.find(({ addition }) => addition)?.name ?? "jsonl", {
    measures: [],
  }).name;
}

/** Takes the solutions of an earlier call from where it left them, so that this one goes on from there. */
async function resume(output: Output, known: Known, { kind, format, reading }: Rendering): Promise<void> {
  const { path, entries } = output;
  if (path === null) return;
  checkWritable(path);
  if (output.amongInputs) await checkIsEarlierOutput(path, entries, reading);
  const byHash = new Map(entries.map((entry) => [entry.hash, entry]));
  for (const earlier of [...(output.inPlace ? [] : [path]), besideOf(path, format)]) {
    for (const row of await answersAt(earlier, kind, reading)) {
      const entry = "hash" in row && row.hash ? byHash.get(row.hash) : undefined;
      if (entry) known.replay(entry, row, null);
    }
  }
}

async function saveAll(
  outputs: Output[],
  rendering: Rendering,
  options: FileOptions,
): Promise<Omit<Report, "summary">> {
  const [saved, unsaved]: [Saved[], Refusal[]] = [[], []];
  for (const output of outputs) {
    try {
      if (output.path !== null) saved.push(await save(output.path, output, rendering));
      else await options.print((await withSolutions(output, rendering)) ?? (await asExport(output, rendering)));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      unsaved.push(error);
    }
  }
  return { saved, unsaved };
}

export async function improveFiles(inputs: Input[], where: Machine | Server, options: FileOptions): Promise<Report> {
  const { limits, warn } = options.reading;
  const { interrupt } = options;
  // The limits hold for the input, and not for the copies of it that are made on the way.
  const roomy = { ...limits, uploadMb: Infinity };
  const reading = { ...options.reading, limits: roomy, spool: options.openSpool(roomy), warn(): void {} };
  const copies = options.openSpool(limits);
  const all: Output[] = [];
  for (const target of layOut(inputs, options.output)) all.push(await copyOf(target, copies, warn));
  const { kind, entries } = await readInto(all, { ...options.reading, spool: options.openSpool(limits) });
  const outputs = all.filter((output) => output.entries.length > 0);
  const goal = goalOf(kind, options);
  const rendering = { kind, format: formatOf(kind, options), reading, results: [], before: [] };

  const known = new Known(goal, options.registry.measures);
  const failures = entries.flatMap((entry) =>
    storedAnswers(entry).flatMap((row) => known.replay(entry, row, entry.file) ?? []),
  );
  for (const output of outputs) await resume(output, known, rendering);
  const before = entries.map((entry) => known.of(entry));

  const workplace =
    "processOptions" in where
      ? here(where, goal, entries, known, interrupt)
      : onServer(where, await where.upload(outputs.flatMap(({ sources }) => sources)), goal, interrupt);
  for (const best of await runPasses(workplace, await workplace.best(), goal, options.limits, interrupt))
    known.offer(best);
  const results = entries.map((entry) => known.of(entry));
  const summary = summaryOf(goal, before, results, failures);
  return { summary, ...(await saveAll(outputs, { ...rendering, results, before }, options)) };
}

/** For a collection that a server has. The results are the server's export. */
export async function improveCollection(id: string, server: Server, options: ImproveOptions): Promise<Report> {
  const { output, interrupt } = options;
  const kind = kindNamed(options.registry, await server.kindOf(id));
  const [goal, format] = [goalOf(kind, options), formatOf(kind, options)];
  if (output !== undefined) checkWritable(output);
  const workplace = onServer(server, id, goal, interrupt);
  const before = await workplace.best();
  const exported = (): Promise<Buffer> => buffer(server.export(id, { ...goal.rules, by: goal.by, format }));
  const earlier = output !== undefined && bytesAt(output) ? await exported() : null;
  const summary = summaryOf(goal, before, await runPasses(workplace, before, goal, options.limits, interrupt), []);
  const bytes = await exported();
  if (output === undefined) await options.print(bytes);
  const saved = output === undefined ? [] : [saveServerExport(output, format, bytes, earlier)];
  return { summary, saved, unsaved: [] };
}
