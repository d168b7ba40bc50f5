// Checks one answer: it finds the moves in the text, has the kind's checker replay them, and says where they lead.
import { cleanText } from "@solveyard/contracts";
import { type Budget, type Kind, plural, type SolutionCheck } from "@solveyard/solver";
import { isPlayable, type Standing, standingOf } from "@solveyard/solver/study";
import type { GradingRules } from "./rules.ts";
import { answerIn, inNotation, NO_ACTION, tokensOf } from "./wording.ts";

const LONGEST_TOKEN_SHOWN = 20;

export function rejection(reason: string, message: string): SolutionCheck {
  return { valid: false, reason, message };
}

/** The first `maxMoves` moves, if there are more. */
function cutShort({ play }: Kind, moves: string, maxMoves: number | undefined): string | null {
  if (!play || maxMoves === undefined) return null;
  const first = play.split(moves, maxMoves + 1);
  return first.length > maxMoves ? first.slice(0, maxMoves).join(play.separator) : null;
}

/** The check of the moves before the cut stands if one of them fails, or if lenient play has ended among them. */
function pastLimit(check: SolutionCheck, { lenient, maxMoves = 0 }: GradingRules): SolutionCheck {
  if (check.failedAt !== undefined || (check.valid && lenient)) return check;
  const message = `the answer goes on past the limit of ${plural(maxMoves, "move")}`;
  return { ...check, ...rejection("too-long", message), failedAt: maxMoves + 1 };
}

/** The checker saw only a stand-in for a token that is no action, so its message cannot name that. */
function nameStrayToken(check: SolutionCheck, answer: string, { actions }: GradingRules): void {
  if (!actions || check.reason !== "syntax" || check.failedAt === undefined) return;
  const token = tokensOf(answer, actions)[check.failedAt - 1] ?? NO_ACTION;
  if (actions.has(Number(token))) return;
  check.message = `move ${check.failedAt} ("${cleanText(token, LONGEST_TOKEN_SHOWN)}") is none of the actions`;
}

/** Adds what the rules ask to be told of the position that the moves reach. */
export function withPosition(
  kind: Kind,
  puzzle: unknown,
  answer: string,
  check: SolutionCheck,
  { analyze, by, withPuzzle, lenient, options, allowance }: GradingRules,
): SolutionCheck {
  if (!(analyze || withPuzzle) || !isPlayable(kind)) return check;
  const played = lenient ? check.played : undefined;
  if (analyze && by !== undefined) {
    const search = (budget?: Budget): Standing => standingOf(kind, puzzle, { answer, played, by, options, budget });
    check.details = { ...check.details, ...(allowance ? allowance.spend(search) : search()) };
  }
  if (withPuzzle) check.details = { ...check.details, reached: kind.print(kind.play.after(puzzle, played ?? answer)) };
  return check;
}

export function checkAnswer(kind: Kind, puzzle: unknown, solution: string, rules: GradingRules): SolutionCheck {
  const answer = answerIn(solution, rules.lenient);
  const whole = inNotation(kind, answer, rules.lenient, rules.actions);
  const cut = cutShort(kind, whole, rules.maxMoves);
  const moves = cut ?? whole;
  const replayed = kind.check(puzzle, moves, rules.options, rules);
  const check = cut === null ? replayed : pastLimit(replayed, rules);
  if (rules.withPlayed && moves !== solution) check.played ??= moves;
  if (!check.valid) check.reason ||= "wrong";
  nameStrayToken(check, answer, rules);
  return withPosition(kind, puzzle, moves, check, rules);
}
