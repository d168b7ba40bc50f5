export type OptionValue = string | number | boolean;
export type Options = Readonly<Record<string, OptionValue>>;

export type OptionSpec = { name: string; description: string } & (
  | { type: "boolean"; default: boolean }
  | { type: "integer" | "number"; default: number; min: number; max: number }
  | { type: "choice"; default: string; choices: readonly string[] }
);

function expectation(spec: OptionSpec): string {
  if (spec.type === "boolean") return "true or false";
  if (spec.type === "choice") return `one of ${spec.choices.join(", ")}`;
  return `${spec.type === "integer" ? "a whole number" : "a number"} from ${spec.min} to ${spec.max}`;
}

function coerce(spec: OptionSpec, given: OptionValue): OptionValue | undefined {
  const text = String(given).trim().toLowerCase();
  if (spec.type === "boolean") return text === "true" || text === "false" ? text === "true" : undefined;
  if (spec.type === "choice") return spec.choices.find((choice) => choice.toLowerCase() === text);
  const value = text === "" ? Number.NaN : Number(text);
  const fits = value >= spec.min && value <= spec.max && (spec.type === "number" || Number.isInteger(value));
  return fits ? value : undefined;
}

/** Checks the given options, which may be text from a command line, and fills in the defaults. */
export function resolveOptions(
  specs: readonly OptionSpec[],
  given: Options,
  owner = "solver",
): { options: Options } | { message: string } {
  const options: Record<string, OptionValue> = Object.fromEntries(specs.map((spec) => [spec.name, spec.default]));
  for (const [name, raw] of Object.entries(given)) {
    const spec = specs.find((candidate) => candidate.name === name);
    if (!spec) {
      const known = specs.map((candidate) => candidate.name).join(", ") || "none";
      return { message: `unknown option "${name}" (this ${owner}'s options: ${known})` };
    }
    const value = coerce(spec, raw);
    if (value === undefined) return { message: `option "${name}" must be ${expectation(spec)}, not "${raw}"` };
    options[name] = value;
  }
  return { options };
}
