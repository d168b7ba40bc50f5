// Knows the relatives of Sokoban, whose levels look like its own and are played by other rules.
import type { Row } from "./rows.ts";

const GAME_NOTE = /^;?\s*(?:game|type|variant)\s*:\s*(hexoban|trioban|octoban|multiban)\b/i;
const ORDER_NOTE = /^;?\s*(box|goal)[ _-]?order\s*:/i;
const PDDL = /^[ \t]*\(\s*define\s*\(\s*(problem|domain)\b/im;

/** Other rules, and the line that asks for them. */
export interface Variant {
  name: string;
  line: number;
  /** It only adds a condition to a level that is whole without it, and which programs that lack the rule play as it is. */
  isOptional?: boolean;
}

export function variantNoted(text: string, line: number): Variant | null {
  const game = GAME_NOTE.exec(text)?.[1];
  if (game) return { name: game[0].toUpperCase() + game.slice(1), line };
  return ORDER_NOTE.test(text)
    ? { name: "Sokoban with numbered boxes (boxorder and goalorder)", line, isOptional: true }
    : null;
}

/** Hexoban is drawn with a space after each cell, and with every other row moved along by one. */
export function variantDrawn(rows: readonly Row[]): Variant | null {
  if (rows.length < 3 || rows[0].text.includes("##")) return null;
  const parities = rows.flatMap(({ text }, row) => Array.from(text.matchAll(/\S/g), ({ index }) => (row + index) % 2));
  return new Set(parities).size === 1 ? { name: "Hexoban", line: rows[0].line } : null;
}

export function foreignFormatOf(opening: string): string | null {
  return PDDL.test(opening) ? "a planning task in PDDL" : null;
}
