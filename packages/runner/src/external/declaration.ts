import { z } from "zod";

export const PLACEHOLDERS = ["input", "output", "seed", "timeLimitSeconds", "memoryLimitMb"] as const;
export type Placeholder = (typeof PLACEHOLDERS)[number];
export const PLACEHOLDER = /\{([a-zA-Z]+)\}/g;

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

const argument = z.string().superRefine((text, context) => {
  for (const [written, name] of text.matchAll(PLACEHOLDER)) {
    if ((PLACEHOLDERS as readonly string[]).includes(name)) continue;
    const known = PLACEHOLDERS.map((placeholder) => `{${placeholder}}`).join(", ");
    context.addIssue({ code: "custom", message: `unknown placeholder ${written} (known: ${known})` });
  }
});

const answer = z.discriminatedUnion("format", [
  z.strictObject({ format: z.literal("dimacs") }),
  z.strictObject({
    format: z.literal("text"),
    solution: pattern(true),
    unsolvable: pattern(false).optional(),
    gaveUp: pattern(false).optional(),
  }),
]);

const declaration = z.strictObject({
  name: z.string().regex(/^[A-Za-z0-9._-]{1,64}$/, "a name is 1 to 64 letters, digits, dots, dashes and underscores"),
  kind: z.string(),
  version: z.string().min(1).max(64),
  description: z.string().default("An external solver"),
  command: z
    .array(argument, 'expected a list of arguments, such as ["minisat", "{input}"]; no shell is involved')
    .refine((command) => Boolean(command[0]), "the first item must name the program"),
  answer,
  explored: pattern(true).optional(),
  exitCodes: z.array(z.int().min(0).max(255)).min(1).optional(),
  env: z.record(z.string(), z.string()).default({}),
  maxOutputMb: z.number().positive().max(MAX_OUTPUT_MB).default(64),
});

export const configuration = z.strictObject({ solvers: z.array(declaration) });

export type Declaration = z.infer<typeof declaration>;
