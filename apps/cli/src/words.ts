// Puts numbers and results into words for people.
import { type PuzzleIdentity, type Result, STATUSES, type Status } from "@solveyard/contracts";
import { duration, lengthIn, plural } from "@solveyard/solver";
import { registry } from "./registry.ts";
import { paint, plain } from "./terminal.ts";

export { duration, plural };

const LONGEST_SOLUTION_ON_A_TERMINAL = 2000;

const STATUS_STYLES = {
  solved: "green",
  unsolvable: "blue",
  "gave-up": "yellow",
  invalid: "magenta",
  cancelled: "gray",
  error: "red",
  rejected: "red",
} as const;

const BYTE_UNITS = ["B", "kB", "MB", "GB", "TB"];
const NUMBERS = new Intl.NumberFormat("en-US");

export function number(value: number): string {
  return NUMBERS.format(value);
}

export function describeCounts(counts: Record<Status, number>): string {
  const present = STATUSES.filter((status) => counts[status] > 0);
  return present.map((status) => `${number(counts[status])} ${status}`).join(", ") || "no results yet";
}

export function describePuzzle({ file, index, title }: Pick<PuzzleIdentity, "file" | "index" | "title">): string {
  return plain(`${file} #${index}${title ? ` "${title}"` : ""}`);
}

export function size(bytes: number): string {
  const power = Math.min(BYTE_UNITS.length - 1, Math.floor(Math.log2(Math.max(1, bytes)) / 10));
  return `${(bytes / 1024 ** power).toFixed(power === 0 ? 0 : 1)} ${BYTE_UNITS[power]}`;
}

/** A time as the API gives it, to the minute. */
export function minute(timestamp: string): string {
  return timestamp.slice(0, 16).replace("T", " ");
}

export function describeLengths(lengths: { optimal?: unknown; message: string | null }): string[] {
  return registry.measures.flatMap((measure) => {
    // A measure is named by an English plural.
    const one = measure.replace(/(?<=sh|ch|s|x)es$|s$/, "");
    const length = lengthIn(lengths, measure);
    if (length === null) return [];
    return [plural(length, one, measure) + (lengths.optimal === measure ? " (optimal)" : "")];
  });
}

function describeSolution({ solution, solutionUrl }: Result): string[] {
  if (solutionUrl) return [`the solution is long: get it from ${solutionUrl} or an export`];
  if (!solution) return [];
  const cut = process.stdout.isTTY && solution.length > LONGEST_SOLUTION_ON_A_TERMINAL;
  return [cut ? `${solution.slice(0, LONGEST_SOLUTION_ON_A_TERMINAL)}… (--json prints all of it)` : solution];
}

/** That a `solved` was checked goes without saying. */
function describeEvidence({ status, evidence, proofChecked }: Result): string[] {
  if (evidence === null || status === "solved") return [];
  if (status !== "unsolvable") return ["with a checked solution"];
  return [proofChecked ? "proof checked" : evidence];
}

/** Padded, so that what follows lines up. */
export function describeStatus(status: Status): string {
  return paint(STATUS_STYLES[status], status.padEnd(10));
}

/** A result for people: one line, then its solution and warnings. */
export function describeResult(result: Result, moreFacts: string[] = []): string {
  const facts = [
    ...(result.limit ? [result.backstop ? "ended by the wall clock, so not measured" : `${result.limit} limit`] : []),
    ...describeEvidence(result),
    ...describeLengths(result),
    ...(result.explored === null ? [] : [`${number(result.explored)} explored`]),
    ...(result.cpuMs > 0 ? [duration(result.cpuMs)] : []),
    ...moreFacts,
    ...(result.message ? [result.message] : []),
  ];
  const status = describeStatus(result.status);
  const repeat = result.repeat > 1 ? ` (repeat ${result.repeat})` : "";
  const head = `${status} ${describePuzzle(result)}${repeat}${facts.length > 0 ? `: ${plain(facts.join(", "))}` : ""}`;
  const below = [...describeSolution(result), ...result.warnings.map((warning) => `warning: ${warning}`)];
  return [head, ...below.map((line) => `           ${plain(line)}`)].join("\n");
}
