// Best known results, and the queries for them.
import { type Kind, type OptionSpec, type Options, type Registry, resolveOptions } from "@solveyard/solver";
import { z } from "zod";
import { WithPuzzle } from "./answers.ts";
import { Id, IdInput, Ordinal, PageQuery, text } from "./common.ts";
import { Measure } from "./kinds.ts";
import { Refusal } from "./refusal.ts";
import { ExportQuery, Result, ResultChoice, SORT_FIELDS } from "./result.ts";
import { Run } from "./run.ts";

/** The `solver` of a solution that was stored in a file of puzzles. */
export const STORED_SOLVER = "stored";

export const BestResult = Result.extend({
  runId: Id.nullable().describe("Null, with the status `cancelled` and no solver, if no run has a result for it"),
  proven: z.boolean().describe("False for an `unsolvable` that is only claimed, and wherever there is no answer"),
  runLabel: z.string().nullable(),
  sourceCollectionId: Id.nullable().describe("The run's collection, which may be another one with the same puzzle"),
  sourcePosition: z.number().nullable().describe("The puzzle's position in that collection"),
  provenBy: Id.nullable().describe("The run whose search proved `optimal`. It may be another than `runId`"),
  source: z
    .string()
    .nullable()
    .describe("In words, the upload or import that it comes from. Null if it was solved here"),
});
export type BestResult = z.infer<typeof BestResult>;

export const BestNews = z.object({
  run: Run,
  first: z.number().describe("How many puzzles it gave their first answer"),
  shorter: z.number().describe("How many puzzles it gave a solution that is shorter in some measure"),
});
export type BestNews = z.infer<typeof BestNews>;

function ruleSpecsOf(kind: Kind): OptionSpec[] {
  const specs = kind.solvers.flatMap(({ options }) => options);
  return (kind.ruleOptions ?? []).flatMap((name) => specs.find((spec) => spec.name === name) ?? []);
}

/** The rule options of all kinds. Each is a query parameter of its own name. */
export function ruleOptionsOf({ kinds }: Registry): OptionSpec[] {
  return [...new Map(kinds.flatMap(ruleSpecsOf).map((spec) => [spec.name, spec])).values()];
}

/** The value of each of the kind's rule options, in their order: the given one, or else its default. */
export function rulesOf(kind: Kind, options: Options): Options {
  const specs = ruleSpecsOf(kind);
  const given = specs.flatMap(({ name }) => (name in options ? [[name, options[name]]] : []));
  const resolved = resolveOptions(specs, Object.fromEntries(given));
  if ("message" in resolved) throw new Refusal("invalid", resolved.message);
  return resolved.options;
}

/** The rule options that a query or a command's flags give. */
export function ruleOptionsIn(registry: Registry, query: object): Options {
  const specs = ruleOptionsOf(registry);
  const given = Object.entries(query).filter(([name]) => specs.some((spec) => spec.name === name));
  return Object.fromEntries(given.filter(([, value]) => value !== undefined));
}

/** A query as a server with these kinds takes it: `sort` and `by` name their measures, and `by` or `lenient` brings their rule options. */
export function queryFor(registry: Registry, query: z.ZodObject): z.ZodObject {
  const { sort, by, lenient } = query.shape;
  const shape: Record<string, z.ZodType> = {};
  if (sort === ResultChoice.shape.sort) shape.sort = z.enum([...SORT_FIELDS, ...registry.measures]).default("position");
  if (by === BestRanking.shape.by) shape.by = z.enum(registry.measures).optional().describe(by.description);
  if (shape.by || lenient) {
    for (const { name, type, description } of ruleOptionsOf(registry)) {
      shape[name] = (type === "boolean" ? z.stringbool() : text(1000)).optional().describe(description);
    }
  }
  return Object.keys(shape).length > 0 ? query.extend(shape) : query;
}

/** How a puzzle's results are ranked. */
export const BestRanking = z.object({
  by: Measure.optional().describe("The length to minimise first. By default it is the kind's first measure"),
});

export const BestChoice = BestRanking.extend(ResultChoice.pick({ status: true, q: true }).shape);
export type BestChoice = z.output<typeof BestChoice>;

export const BestQuery = PageQuery.extend(BestChoice.shape);

export const BestExportQuery = ExportQuery.extend({ ...BestChoice.shape, puzzle: WithPuzzle });

export const PuzzleResultQuery = PageQuery.extend({
  runId: IdInput.optional().describe("Only this run's"),
  sourcePosition: Ordinal.optional().describe("Only those at this position of their run's collection"),
  repeat: Ordinal.optional().describe("Only this repeat"),
});
export type PuzzleResultQuery = z.output<typeof PuzzleResultQuery>;
