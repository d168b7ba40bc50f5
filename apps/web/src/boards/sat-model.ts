// Reads the assignment in a checked answer to a formula.

/** An import of an earlier release holds a solver's output as it came: with comments, a status line and `v` lines. */
export function firstLiterals(answer: string, most: number): string[] {
  const model = answer.match(/^[ \t]*v\s.*$/gm)?.join(" ") ?? answer.replace(/^[ \t]*c\b.*$/gm, "");
  const words = model.split(/[^\d-]+/, most + 1);
  return words.filter((word) => Number(word)).slice(0, most);
}
