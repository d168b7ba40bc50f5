// Turns a graded row into the result that an import stores.
import { cleanText, MEASURES, type ResultData, resultData } from "@solveyard/contracts";
import type { SolutionCheck } from "@solveyard/solver";
import type { GradedRow } from "./grade.ts";
import type { Answer } from "./row.ts";

const LONGEST_MESSAGE = 2000;
const UNPROVEN = "an imported answer says that this is unsolvable; Solveyard did not prove it";

/** A row's fault, with its place. */
export function describeRow({ row, check }: GradedRow): string {
  return cleanText(`${row.source}, line ${row.line}: ${check.message}`, LONGEST_MESSAGE);
}

/** Nothing that a row says of itself is taken as proven. */
function claimOf({ status }: Answer): ResultData {
  if (status === "unsolvable") return resultData({ status, evidence: "claimed", warning: UNPROVEN });
  if (status === "error") return resultData({ status, message: "the imported row reports an error" });
  return resultData({ status: "gave-up" });
}

/** Keeps the answer as it was given, where the stored solution differs from it by more than layout. */
function statsOf(given: string, solution: string, { details }: SolutionCheck): ResultData["stats"] {
  const differs = solution !== given && solution.replace(/\s/g, "") !== given.replace(/\s/g, "");
  return { ...(differs && { answer: given }), ...(details?.skipped ? { skipped: details.skipped } : {}) };
}

function solved(given: string, check: SolutionCheck): ResultData {
  const solution = check.played ?? given;
  const data = resultData({ status: "solved", evidence: "checked", solution, stats: statsOf(given, solution, check) });
  for (const measure of MEASURES) data[measure] = check[measure] ?? null;
  return data;
}

/** A replay goes by the strict rules, so of a lenient answer it gets the moves that were played, and fails after them. */
function rejected(given: string, check: SolutionCheck, lenient: boolean): ResultData {
  const solution = lenient ? (check.played ?? given) : given;
  return resultData({
    status: "rejected",
    solution,
    message: cleanText(check.message ?? "", LONGEST_MESSAGE),
    reason: check.reason ?? null,
    failedAt: check.failedAt === undefined ? null : check.failedAt - Number(check.details?.skipped ?? 0),
    stats: statsOf(given, solution, check),
  });
}

/** Null for a row that has no puzzle to belong to. */
export function resultOfGrade({ row, puzzle, check }: GradedRow, lenient: boolean): ResultData | null {
  if (puzzle === null || "fault" in row) return null;
  if (puzzle.hash === null) return resultData({ status: "invalid", message: puzzle.message });
  const { solution, cpuMs = 0, explored = null } = row;
  const data =
    solution === null ? claimOf(row) : check.valid ? solved(solution, check) : rejected(solution, check, lenient);
  return Object.assign(data, { cpuMs, wallMs: cpuMs, explored });
}
