// The order of a report's rows, and which of them share the lead.
import type { ReportRow } from "@solveyard/contracts";

/** What one attempt at each puzzle answers, so that more attempts lift no model above another. */
function answeredAtOnce({ answered, passAt }: ReportRow, puzzles: number): number {
  // Rounding keeps the sums' last digits from breaking a tie.
  return passAt ? Number((passAt[1] * puzzles).toFixed(6)) : answered;
}

export function byMerit(puzzles: number): (one: ReportRow, other: ReportRow) => number {
  return (one, other) =>
    answeredAtOnce(other, puzzles) - answeredAtOnce(one, puzzles) ||
    (one.par2 ?? Infinity) - (other.par2 ?? Infinity) ||
    0;
}

/** The first of the sorted rows, and those that it beats beyond their seeds' ranges neither in answers nor in PAR-2. */
export function leadersOf(rows: ReportRow[], puzzles: number): ReportRow[] {
  const [first] = rows;
  const fewest = first.spread?.answered.min ?? answeredAtOnce(first, puzzles);
  const slowest = first.spread?.par2?.max ?? first.par2 ?? Infinity;
  return rows.filter((row) => {
    const most = row.spread?.answered.max ?? answeredAtOnce(row, puzzles);
    return most >= fewest && (row.spread?.par2?.min ?? row.par2 ?? 0) <= slowest;
  });
}
