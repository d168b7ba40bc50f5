// Reads boards that are drawn in a file's own symbols, which the user names, as in `wall=X,box=*`.

const STANDARD: Record<string, string> = {
  wall: "#",
  floor: "-",
  goal: ".",
  box: "$",
  "box-on-goal": "*",
  player: "@",
  "player-on-goal": "+",
};
/** A symbol is any one character, a comma included. */
const ITEM = /\s*([\w-]+)\s*=(?:\s*(\S)\s*|(\s))(?:,|$)/uy;
/** Emoji often carry this invisible mark. */
const EMOJI_STYLE = /\ufe0f/g;
const SPACED_CELLS = /^\s*\S(\s+\S){2,}$/u;
/** Stands for a character that names no square. It is no board symbol, so a board that has one is invalid. */
const STRAY = "?";

/** For each character of the file, the standard symbol of its square. */
export type Symbols = ReadonlyMap<string, string>;

/**
 * The squares that are not named keep their standard symbols. The letters that SOK also allows, and run lengths, are
 * left out, because in a file with its own symbols they are likely to mean something else.
 */
export function parseSymbols(given: string): Symbols | string {
  const text = given.replace(EMOJI_STYLE, "");
  const named = new Map<string, string>();
  for (let at = 0; at < text.length; at = ITEM.lastIndex) {
    ITEM.lastIndex = at;
    const [, square, visible, space] = ITEM.exec(text) ?? [];
    if (!square) return `cannot read "${text.slice(at)}"; give each square one character, as in wall=X,box=*`;
    if (!Object.hasOwn(STANDARD, square)) {
      return `"${square}" is no square (the squares: ${Object.keys(STANDARD).join(", ")})`;
    }
    const symbol = visible ?? space;
    if ((named.get(symbol) ?? STANDARD[square]) !== STANDARD[square]) return `"${symbol}" is given to two squares`;
    named.set(symbol, symbol === " " && square === "floor" ? " " : STANDARD[square]);
  }
  const renamed = new Set(named.values());
  const kept = [...Object.values(STANDARD)].filter((symbol) => !renamed.has(symbol));
  const symbols = new Map([...kept.map((symbol) => [symbol, symbol] as const), [" ", " "], ["\t", "\t"]]);
  if (!renamed.has(STANDARD.floor)) symbols.set("_", "_");
  return new Map([...symbols, ...named]);
}

export function checkSymbols(given: string): string | null {
  const symbols = parseSymbols(given);
  return typeof symbols === "string" ? symbols : null;
}

/** A line in the standard symbols, and the first of its characters that names no square. */
export function translate(line: string, symbols: Symbols): { text: string; stray: string | undefined } {
  const written = line.replace(EMOJI_STYLE, "");
  // Where the floor has a symbol of its own, spaces between all the cells only separate them.
  const isSpaced = !symbols.has("_") && SPACED_CELLS.test(written);
  let stray: string | undefined;
  const text = (isSpaced ? written.replace(/\s/g, "") : written).replace(/./gsu, (symbol) => {
    const standard = symbols.get(symbol);
    if (standard === undefined) stray ??= symbol;
    return standard ?? STRAY;
  });
  return { text, stray };
}
