// Loads users' kinds from their modules, and refuses one that would not work or that clashes with another.
import { hash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { BestQuery, BestResult, PuzzleResult, RESULT_FIELDS, Refusal } from "@solveyard/contracts";
import { Fit, type Kind, type PinnedKind, type PlugIn, Registry } from "@solveyard/solver";
import { z } from "zod";
import { faultsIn, guardedKind } from "./guarded-kind.ts";

const VERSION_DIGITS = 12;

/** A length is a field of a result, of a check and of a grade, so a measure cannot have the name of another field. */
const TAKEN_FIELDS = new Set([
  ...Object.keys({ ...RESULT_FIELDS, ...BestResult.shape, ...PuzzleResult.shape }),
  ..."valid played details puzzle log proofPath runTotal line claim".split(" "),
  ...Object.getOwnPropertyNames(Object.prototype),
]);

const method = z.custom((value) => typeof value === "function", "must be a function");
const measure = z
  .string()
  .regex(/^[a-z][a-zA-Z0-9]*$/, "must be letters and digits, and start with a small letter")
  .refine((name) => !TAKEN_FIELDS.has(name), { error: ({ input }) => `"${input}" is already a field of a result` });
const ruleOption = z.string().refine((name) => !(name in BestQuery.shape), "is the name of a query parameter");
const option = z.object({ name: z.string(), description: z.string().min(1), type: z.string() });
const solver = z.object({ name: z.string(), description: z.string(), options: z.array(option), solve: method });
const KindShape = z.object({
  name: z.string().regex(/^[a-z][a-z0-9-]{0,39}$/, "must be up to 40 small letters, digits and hyphens"),
  label: z.string(),
  extension: z.string(),
  measures: z
    .array(measure)
    .refine((names) => new Set(names).size === names.length, "has a name twice")
    .optional(),
  ruleOptions: z.array(ruleOption).optional(),
  notations: z.array(z.string()).optional(),
  ...Object.fromEntries(["detect", "parse", "print", "load", "facts", "check", "draw"].map((name) => [name, method])),
  solvers: z
    .array(solver)
    .min(1)
    .refine((all) => new Set(all.map(({ name }) => name)).size === all.length, "has a name twice"),
});

const isPinned = (given: string): boolean => given.startsWith('{"');

function versionOf(file: string): string {
  return hash("sha256", readFileSync(file, "utf8")).slice(0, VERSION_DIGITS);
}

async function loadPlugIn(file: string, others: Registry): Promise<PlugIn> {
  const version = versionOf(file);
  // Node keeps a module by its address, so a program that loads a changed file again needs another.
  const kind: Kind | undefined = (await import(`${pathToFileURL(file).href}?${version}`)).default;
  if (!kind) throw new Error("it has no default export");
  const faults = faultsIn(KindShape, kind);
  if (faults) throw new Error(faults);
  if (others.find(kind.name)) throw new Error(`there is already a kind named "${kind.name}"`);
  const notation = kind.notations?.find((name) => others.kinds.some(({ notations }) => notations?.includes(name)));
  if (notation) throw new Error(`another kind has the notation "${notation}"`);
  return { kind: guardedKind(kind), file, version };
}

/**
 * Threads and solver processes start later than their program, when a kind's file may have changed or gone. They then get
 * this in its place, which refuses all work. So one run never mixes two versions of a kind, and the other kinds go on.
 */
function standIn({ file, name, version, solvers: names }: PinnedKind): PlugIn {
  const refuse = (): never => {
    throw new Refusal("conflict", `${file} has changed since the kind ${name} was loaded from it: restart Solveyard`);
  };
  const methods = { parse: refuse, print: refuse, load: String, facts: refuse, check: refuse, draw: refuse };
  const solvers = names.map((solver) => ({ name: solver, description: "", options: [], solve: refuse }));
  const kind = { name, label: name, extension: "txt", detect: () => Fit.possible, ...methods, solvers };
  return { kind, file, version };
}

async function plugInFrom(given: string, others: Registry): Promise<PlugIn> {
  const pinned: PinnedKind | null = isPinned(given) ? JSON.parse(given) : null;
  const file = pinned?.file ?? given;
  try {
    if (pinned && (!existsSync(file) || versionOf(file) !== pinned.version)) return standIn(pinned);
    return await loadPlugIn(file, others);
  } catch (error) {
    throw new Refusal("invalid", `cannot use the kind in ${file}: ${error instanceof Error ? error.message : error}`);
  }
}

/** The registry with the kinds of these modules added. Each is a path, or one of another registry's `files`. */
export async function loadKinds(registry: Registry, files: readonly string[]): Promise<Registry> {
  let loaded = registry;
  for (const file of new Set(files.map((given) => (isPinned(given) ? given : resolve(given))))) {
    loaded = new Registry(loaded.builtIn, [...loaded.plugIns, await plugInFrom(file, loaded)]);
  }
  return loaded;
}
