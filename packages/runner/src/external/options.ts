// The options that a user's program declares. A request chooses their values and they end up in a command, so a value is
// a number, a truth value, one of the declared choices or a plain word, and can never be a path, a flag or an address.
import { type OptionSpec, type Options, resolveOptions } from "@solveyard/solver";
import { z } from "zod";

const WORD = /^\w[\w.,+=-]{0,99}$/;
const A_WORD = "a word of up to 100 letters, digits and _ . , + = -, which starts with a letter or a digit";

export type DeclaredOption = OptionSpec | { name: string; description: string; type: "word"; default: string };

const fields = z.strictObject({
  default: z.union([z.string(), z.number(), z.boolean()]),
  description: z.string().default(""),
  min: z.number().optional(),
  max: z.number().optional(),
  integer: z.boolean().optional(),
  choices: z
    .array(z.union([z.string(), z.number()]))
    .min(1)
    .optional(),
});

/** The type follows from the default, unless there are choices. */
function describeOption(name: string, option: z.infer<typeof fields>): DeclaredOption {
  const { default: value, description, choices } = option;
  if (choices) return { name, description, type: "choice", default: String(value), choices: choices.map(String) };
  if (typeof value === "boolean") return { name, description, type: "boolean", default: value };
  if (typeof value === "string") return { name, description, type: "word", default: value };
  const { min = Number.MIN_SAFE_INTEGER, max = Number.MAX_SAFE_INTEGER } = option;
  return { name, description, type: option.integer ? "integer" : "number", default: value, min, max };
}

export function describeOptions(options: Record<string, z.infer<typeof fields>>): DeclaredOption[] {
  return Object.entries(options).map(([name, option]) => describeOption(name, option));
}

/** As `resolveOptions`, which knows every type but the word. */
export function resolveDeclaredOptions(
  declared: readonly DeclaredOption[],
  given: Options,
): ReturnType<typeof resolveOptions> {
  const specs: OptionSpec[] = [];
  for (const option of declared) {
    if (option.type !== "word") {
      specs.push(option);
      continue;
    }
    const word = String(Object.hasOwn(given, option.name) ? given[option.name] : option.default);
    const allowed = word === option.default || WORD.test(word);
    if (!allowed) return { message: `option "${option.name}" must be ${A_WORD}, not "${word}"` };
    specs.push({ ...option, type: "choice", choices: [word] });
  }
  return resolveOptions(specs, given);
}

export const optionDeclarations = z
  .record(z.string().regex(/^[A-Za-z][\w-]{0,63}$/), fields)
  .superRefine((options, context) => {
    for (const [name, option] of Object.entries(options)) {
      const resolved = resolveDeclaredOptions([describeOption(name, option)], { [name]: option.default });
      if ("message" in resolved) context.addIssue({ code: "custom", path: [name, "default"], ...resolved });
    }
  });
