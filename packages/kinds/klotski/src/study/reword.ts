// Turns moves as a language model writes them into the kind's notation. What is not understood stays, so that the checker
// fails there.
import { directionsAsLetters } from "@solveyard/solver";

/** A cell and a path, as in `(3, 1): d, r`. */
const MOVE = /(?<!\d)(\d{1,9}) ?, ?(\d{1,9})[ :)\]]+([udlr][udlr ,]*)(?![a-z])/gi;
/** Punctuation alone, or the number of a list's item. */
const NO_MOVE = /^(?:\d+[.)])?[^\p{L}\p{N}]*$/u;

export function rewordMoves(text: string): string {
  return directionsAsLetters(text)
    .replace(MOVE, (_, row, column, path: string) => ` ${row},${column}:${path.replace(/[ ,]/g, "")} `)
    .split(/\s+/)
    .filter((word) => !NO_MOVE.test(word))
    .join(" ");
}
