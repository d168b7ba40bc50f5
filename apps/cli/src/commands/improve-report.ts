// The closing words of `improve`: where the results are, and by title what the author has to look at.
import type { Result } from "@solveyard/contracts";
import type { Report, Saved, Summary } from "@solveyard/improve";
import { lengthIn } from "@solveyard/solver";
import { describePuzzle, number, plural } from "../words.ts";

function section(heading: string, items: readonly string[]): string[] {
  return items.length === 0 ? [] : [`${heading} (${number(items.length)}):`, ...items.map((item) => `  ${item}`)];
}

function withCause(result: Result): string {
  const cause = result.message ?? (result.limit ? `stopped at the limit of ${result.limit}` : result.status);
  return `${describePuzzle(result)}: ${result.status === "cancelled" ? "not tried" : cause}`;
}

function describeSaved({ path, changed, reason }: Saved): string {
  if (reason) return `${reason}; the results are in ${path}`;
  return changed ? `Wrote ${path}` : `Nothing new for ${path}`;
}

function describeSummary(summary: Summary): string[] {
  const { total, solved, newlySolved, lengths } = summary;
  const shortened = summary.shortened.map(({ before, after }) => {
    const changes = lengths.map(
      ({ measure }) => `${lengthIn(before, measure)} to ${lengthIn(after, measure)} ${measure}`,
    );
    return `${describePuzzle(after)}: ${changes.join(", ")}`;
  });
  const failures = summary.failures.map(
    ({ entry, line, message }) => `${describePuzzle(entry)}, line ${line}: ${message}`,
  );
  const savings = lengths.map(({ measure, before, after }) => {
    const change = `${number(Math.abs(before - after))} ${measure} ${after > before ? "added" : "saved"}`;
    return `${change} (${number(before)} before, ${number(after)} after)`;
  });
  return [
    ...section("Shortened", shortened),
    ...section("Unsolvable", summary.unsolvable.map(withCause)),
    ...section("Invalid", summary.invalid.map(withCause)),
    ...section("Stored solutions that fail", failures),
    ...section("Still unsolved, which a longer --time-limit may change", summary.unsolved.map(withCause)),
    `${number(solved)} of ${plural(total, "puzzle")} solved, ${number(newlySolved)} for the first time`,
    ...(savings.length > 0 ? [`On those that had a solution: ${savings.join(", ")}`] : []),
  ];
}

export function describeReport({ summary, saved, unsaved }: Report): string[] {
  const faults = unsaved.map(({ message }) => `solveyard: ${message}`);
  return [...saved.map(describeSaved), ...describeSummary(summary), ...faults];
}
