// Turns moves as a language model writes them into LURD. What is not understood stays, so that the checker fails there.
import { directionsAsLetters } from "@solveyard/solver";

const PLAIN = /^[lurd]*$/i;
/** Each set of four is in the order of LURD. */
const ARROWS = "←↑→↓⇐⇑⇒⇓⬅⬆➡⬇";
const ARROW = new RegExp(`[${ARROWS}]`, "g");
const DIRECTIONS = ["left", "up", "right", "down"];
const RIGHT_ARROW = /[→⇒➡⟶⟹]/g;
/** The number of a list's item, which must not be taken for a run length. */
const ORDINAL = /(?<!\d)(?:(?:step|move) ?)?\d+[.):](?!\d)|#\d+/gi;
/**
 * A number after a word, as in "right 2 up", may well count that word and not the next, so the answer must fail there. If
 * the answer starts with a number, its numbers stand before their moves, and only one that ends a line is in doubt.
 */
const NUMBER_AFTER_WORD = /(up|down|left|right)[ :*]*\d+(?![\d(a-z])/gi;
const NUMBER_ENDING_LINE = /(up|down|left|right)[ :*]*\d+(?=[ .]*$)/gim;
const NUMBER_FIRST = /^[^\p{L}\d]*(?:(?:step|move) ?)?\d/iu;
/**
 * Any mark separates, except a question mark or a symbol beyond ASCII, such as an unknown arrow, which may stand for a move.
 * The mark after a number stays too, as in "up 2, left": that count is not the next move's, so the answer must fail.
 */
const SEPARATOR = /(\d *[^\p{L}\p{N}(\s])|[$+<=>^`|~]|[^\p{L}\p{N}\p{S}()?]/gu;

export function rewordMoves(text: string): string {
  if (PLAIN.test(text)) return text;
  // Among letters, an arrow to the right only separates two moves.
  const worded = /\p{L}/u.test(text)
    ? text.replace(RIGHT_ARROW, ">")
    : text.replace(ARROW, (arrow) => DIRECTIONS[ARROWS.indexOf(arrow) % DIRECTIONS.length]);
  const doubtful = NUMBER_FIRST.test(worded) ? NUMBER_ENDING_LINE : NUMBER_AFTER_WORD;
  return directionsAsLetters(worded.replace(doubtful, "$1?")).replace(ORDINAL, "").replace(SEPARATOR, "$1");
}
