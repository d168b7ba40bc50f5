// Turns a graded row into the result that an import stores.
import { cleanText, type ResultData, resultData } from "@solveyard/contracts";
import { type Kind, replayed, type SolutionCheck } from "@solveyard/solver";
import type { GradedRow } from "./grade.ts";
import type { Answer } from "./row.ts";

const LONGEST_MESSAGE = 2000;
/** An export has a solution under these statuses too. It counts as known, but was not its solver's answer. */
const NOT_ANSWERED = new Set(["gave-up", "cancelled", "error"]);
const UNPROVEN = "an imported answer says that this is unsolvable; Solveyard did not prove it";

/** A row's fault, with its place. */
export function describeRow({ row, check }: GradedRow): string {
  return cleanText(`${row.source}, line ${row.line}: ${check.message}`, LONGEST_MESSAGE);
}

/** What a row says of how its search ended, if it brought no answer. */
function failureOf({ status }: Answer): Pick<ResultData, "status"> & Partial<ResultData> {
  return status === "error" ? { status, message: "the imported row reports an error" } : { status: "gave-up" };
}

function withoutSolution(row: Answer, { judged, check }: Pick<GradedRow, "judged" | "check">): ResultData {
  if (row.flaw) return resultData({ status: "rejected", reason: "syntax", message: row.flaw });
  // Only a claim that was made under other rules goes unjudged.
  if (!judged && row.status === "unsolvable") return resultData({ status: "gave-up", warning: check.message ?? null });
  if (!judged) return resultData(failureOf(row));
  return resultData({ ...judged, warning: judged.evidence === "claimed" ? UNPROVEN : null });
}

/** The status of a row that says that it is no answer, whatever solution it holds. */
export function declinedStatus(row: Answer): ResultData["status"] | undefined {
  return NOT_ANSWERED.has(row.status ?? "") ? failureOf(row).status : undefined;
}

/** Keeps the answer as it was given, where the stored solution differs from it by more than layout. */
function statsOf(given: string, solution: string, { details }: SolutionCheck): ResultData["stats"] {
  const differs = solution !== given && solution.replace(/\s/g, "") !== given.replace(/\s/g, "");
  return { ...(differs && { answer: given }), ...(details?.skipped ? { skipped: details.skipped } : {}) };
}

function accepted(kind: Kind, row: Answer, given: string, check: SolutionCheck): ResultData {
  const solution = check.played ?? given;
  const ending = NOT_ANSWERED.has(row.status ?? "") ? failureOf(row) : { status: "solved" as const };
  return resultData({ stats: statsOf(given, solution, check), ...ending, ...replayed(kind, solution, check) });
}

/** A replay goes by the strict rules, so of an answer under other rules it gets the moves that were played, and fails after them. */
function rejected(row: Answer, given: string, check: SolutionCheck, loose: boolean): ResultData {
  const solution = loose || check.reason === "too-long" ? (check.played ?? given) : given;
  return resultData({
    status: row.status === "error" ? "error" : "rejected",
    ...replayed({}, solution, check),
    message: cleanText(check.message ?? "", LONGEST_MESSAGE),
    failedAt: check.failedAt === undefined ? null : check.failedAt - Number(check.details?.skipped ?? 0),
    stats: statsOf(given, solution, check),
  });
}

/** Null for a row that has no puzzle to belong to. `loose` says that the rules were lenient, or the moves numbered. */
export function resultOfGrade(
  kind: Kind,
  { row, puzzle, check, judged }: GradedRow,
  loose: boolean,
): ResultData | null {
  if (puzzle === null || "fault" in row) return null;
  if (puzzle.hash === null) return resultData({ status: "invalid", message: puzzle.message });
  const { solution, cpuMs = 0, explored = null } = row;
  const measured = { cpuMs, wallMs: cpuMs, explored };
  if (solution === null) return Object.assign(withoutSolution(row, { judged, check }), measured);
  const data = check.valid ? accepted(kind, row, solution, check) : rejected(row, solution, check, loose);
  if (row.title) data.stats = { ...data.stats, solutionTitle: cleanText(row.title, LONGEST_MESSAGE) };
  if (row.notes) data.stats = { ...data.stats, solutionNotes: cleanText(row.notes, LONGEST_MESSAGE) };
  return Object.assign(data, measured);
}
