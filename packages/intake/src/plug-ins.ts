// Loads users' kinds from their modules, and refuses one that would not work or that clashes with another.
import { hash } from "node:crypto";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { BestQuery, BestResult, PuzzleResult, RESULT_FIELDS, Refusal } from "@solveyard/contracts";
import { type Kind, type PlugIn, Registry } from "@solveyard/solver";
import { z } from "zod";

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
  solvers: z.array(solver).min(1),
});

/** The store keeps lengths as 32-bit integers, and would change any other number. */
function withWholeLengths(kind: Kind): Kind {
  const check: Kind["check"] = (...given) => {
    const found = kind.check(...given);
    const isBad = (name: string): boolean => found[name] !== (Number(found[name]) | 0);
    const bad = found.valid && kind.measures?.find(isBad);
    if (bad) throw new Refusal("invalid", `the checker of ${kind.name} gave no whole number for ${bad}`);
    return found;
  };
  return Object.assign(Object.create(kind), { check });
}

async function loadPlugIn(file: string, others: Registry): Promise<PlugIn> {
  const version = hash("sha256", readFileSync(file, "utf8")).slice(0, VERSION_DIGITS);
  const kind: Kind | undefined = (await import(pathToFileURL(file).href)).default;
  if (!kind) throw new Error("it has no default export");
  const faults = KindShape.safeParse(kind).error?.issues;
  if (faults) throw new Error(faults.map(({ path, message }) => `${z.core.toDotPath(path)}: ${message}`).join("; "));
  if (others.find(kind.name)) throw new Error(`there is already a kind named "${kind.name}"`);
  const notation = kind.notations?.find((name) => others.kinds.some(({ notations }) => notations?.includes(name)));
  if (notation) throw new Error(`another kind has the notation "${notation}"`);
  return { kind: withWholeLengths(kind), file, version };
}

/** The registry with the kinds of these modules added. */
export async function loadKinds(registry: Registry, files: readonly string[]): Promise<Registry> {
  let loaded = registry;
  for (const file of new Set(files.map((path) => resolve(path)))) {
    const plugIn = await loadPlugIn(file, loaded).catch((error) => {
      throw new Refusal("invalid", `cannot use the kind in ${file}: ${error?.message ?? error}`);
    });
    loaded = new Registry(loaded.builtIn, [...loaded.plugIns, plugIn]);
  }
  return loaded;
}
