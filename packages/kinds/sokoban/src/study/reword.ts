// Turns moves as a language model writes them into LURD. What is not understood stays, so that the checker fails there.
import { directionsAsLetters } from "@solveyard/solver";

const PLAIN = /^[lurd]*$/i;
/** Each set of four is in the order of LURD. */
const ARROWS = "←↑→↓⇐⇑⇒⇓⬅⬆➡⬇";
const ARROW = new RegExp(`[${ARROWS}]`, "g");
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
 * Any mark separates, except one that stands for something unknown. The mark after a number stays too, as in "up 2, left":
 * that count is not the next move's, so the answer must fail.
 */
const SEPARATOR = /(\d *[^\p{L}\p{N}(\s])|[^\p{L}\p{N}()←↑↓⇐⇑⇓⬅⬆⬇?\ufffd]/gu;

export function rewordMoves(text: string): string {
  if (PLAIN.test(text)) return text;
  // Among letters, an arrow to the right only separates two moves.
  const lettered = /\p{L}/u.test(text)
    ? directionsAsLetters(text.replace(NUMBER_FIRST.test(text) ? NUMBER_ENDING_LINE : NUMBER_AFTER_WORD, "$1?"))
    : text.replace(ARROW, (arrow) => "lurd"[ARROWS.indexOf(arrow) % 4]);
  return lettered.replace(ORDINAL, "").replace(SEPARATOR, "$1");
}
