// Finds the moves in an answer as a language model or a learning environment gives it.
import { Refusal } from "@solveyard/contracts";
import type { Kind } from "@solveyard/solver";
import { unfenced } from "./fence.ts";

/** The move that each number stands for. */
export type Actions = ReadonlyMap<number, string>;

const TAG = /<(\/?)answer>/gi;
/** A number, or a word. A dash between two numbers only separates them. */
const TOKEN = /(?:(?<!\d)-)?\d+(?:\.\d+)?|\p{L}+/gu;
/** Stands for a token that is no action. It is a move in no notation, so the checker fails just there. */
export const NO_ACTION = "?";

/** Reads `0=u,1=r`. A move may hold a comma itself, as in Klotski. */
export function parseActions(kind: Kind, text: string): Actions {
  const { play } = kind;
  if (!play) throw new Refusal("invalid", `${kind.label} has no moves, so it has no actions`);
  const actions = new Map<number, string>();
  for (const item of text.split(/,(?=\s*\d+\s*=)/)) {
    const [, number, given = ""] = /^\s*(\d{1,9})\s*=(.*)$/.exec(item) ?? [];
    const [move, another] = play.split(play.reword?.(given) ?? given, 2);
    if (move === undefined || another !== undefined)
      throw new Refusal("invalid", `"${item}" is not a number with one move: give actions as in 0=u,1=r,2=d,3=l`);
    if (actions.has(Number(number))) throw new Refusal("invalid", `action ${number} is named twice`);
    actions.set(Number(number), move);
  }
  return actions;
}

/** What stands in the last pair of tags. With no pair, what follows an opening tag: a stop word may have cut the closing one. */
function untagged(text: string): string {
  let start: number | undefined;
  let inside: string | undefined;
  for (const { 0: tag, 1: closes, index } of text.matchAll(TAG)) {
    if (closes && start !== undefined) inside = text.slice(start, index);
    start = closes ? undefined : index + tag.length;
  }
  return inside ?? text.slice(start);
}

/** The answer without the reply around it. */
export function answerIn(text: string, lenient = false): string {
  return unfenced(lenient && text.includes("<") ? untagged(text) : text);
}

/** The words and numbers of an answer. One run of digits is a digit for each action, if no action has two. */
export function tokensOf(answer: string, actions: Actions): string[] {
  const tokens = answer.match(TOKEN) ?? [];
  const isRun = tokens.length === 1 && /^\d+$/.test(tokens[0]) && Math.max(...actions.keys()) < 10;
  return isRun ? [...tokens[0]] : tokens;
}

/** The answer in the kind's notation. */
export function inNotation({ play }: Kind, answer: string, lenient = false, actions?: Actions): string {
  if (!play) return answer;
  if (!actions) return lenient && play.reword ? play.reword(answer) : answer;
  return tokensOf(answer, actions)
    .map((token) => actions.get(Number(token)) ?? NO_ACTION)
    .join(play.separator);
}
