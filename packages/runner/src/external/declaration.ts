// The schema of a solver configuration, which is the only place that a command can come from.
import { z } from "zod";
import { optionDeclarations } from "./options.ts";

const PLACEHOLDERS = ["input", "output", "proof", "seed", "timeLimitSeconds", "memoryLimitMb"] as const;
export type Placeholder = (typeof PLACEHOLDERS)[number];
/** Matches `{name}`, with the name as its first group, and `{option:name}`, with the name as its second. */
export const PLACEHOLDER = /\{(?:([a-zA-Z]+)|option:([^{}]*))\}/g;

/** The output is read as one string, and this keeps it below the engine's longest. */
const MAX_OUTPUT_MB = 256;

/** `^` and `$` match at each line. */
export function compilePattern(source: string): RegExp {
  return new RegExp(source, "gm");
}

function patternFault(source: string, needsGroup: boolean): string | null {
  try {
    compilePattern(source);
  } catch (error) {
    return (error as SyntaxError).message;
  }
  // With an empty alternative, any pattern matches, and the match has a place for each group.
  const groups = (new RegExp(`${source}|`).exec("")?.length ?? 1) - 1;
  return needsGroup && groups === 0 ? "the pattern needs a group in parentheses around the value" : null;
}

function pattern(needsGroup: boolean): z.ZodString {
  return z
    .string()
    .min(1)
    .superRefine((source, context) => {
      const message = patternFault(source, needsGroup);
      if (message !== null) context.addIssue({ code: "custom", message });
    });
}

const answer = z.discriminatedUnion("format", [
  z.strictObject({ format: z.literal("dimacs") }),
  z.strictObject({
    format: z.literal("text"),
    solution: pattern(true),
    unsolvable: pattern(false).optional(),
    gaveUp: pattern(false).optional(),
  }),
]);

const command = z
  .array(z.string(), 'expected a list of arguments, such as ["minisat", "{input}"]; no shell is involved')
  .refine((words) => Boolean(words[0]), "the first item must name the program");

const fields = z.strictObject({
  name: z.string().regex(/^[A-Za-z0-9._-]{1,64}$/, "a name is 1 to 64 letters, digits, dots, dashes and underscores"),
  kind: z.string(),
  version: z.string().min(1).max(64),
  description: z.string().default("An external solver"),
  command,
  answer,
  explored: pattern(true).optional(),
  stats: z.record(z.string().min(1).max(64), pattern(true)).default({}),
  options: optionDeclarations.default({}),
  source: z.strictObject({ git: z.string().min(1), build: command.optional() }).optional(),
  exitCodes: z.array(z.int().min(0).max(255)).min(1).optional(),
  env: z.record(z.string(), z.string()).default({}),
  maxOutputMb: z.number().positive().max(MAX_OUTPUT_MB).default(64),
});

export type Declaration = z.infer<typeof fields>;

function placeholderFault([written, name, option]: RegExpMatchArray, at: number, solver: Declaration): string | null {
  if (option === undefined) {
    const known = PLACEHOLDERS.map((placeholder) => `{${placeholder}}`);
    return known.includes(`{${name}}`) ? null : `unknown placeholder ${written} (known: ${known.join(", ")})`;
  }
  if (at === 0) return "an option cannot be part of the program's name";
  return Object.hasOwn(solver.options, option) ? null : `${written} is not among the solver's "options"`;
}

const declaration = fields.superRefine((solver, context) => {
  for (const [at, word] of solver.command.entries()) {
    for (const match of word.matchAll(PLACEHOLDER)) {
      const message = placeholderFault(match, at, solver);
      if (message !== null) context.addIssue({ code: "custom", path: ["command", at], message });
    }
  }
});

export const configuration = z.strictObject({ solvers: z.array(declaration) });

/** A user's program, as plain JSON data: its declaration with absolute paths, and a digest after its version. */
export interface ExternalSolver extends Declaration {
  /** These two as the file has them. */
  written: Pick<Declaration, "command" | "version">;
  /** For a program from a repository, once it is built. */
  commit?: string;
  /** Its checkout, and the files there that its command names. */
  builtPaths?: string[];
}

export function hasPlaceholder({ command }: Pick<Declaration, "command">, name: Placeholder): boolean {
  return command.some((word) => word.includes(`{${name}}`));
}
