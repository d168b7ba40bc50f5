// Takes an answer out of the Markdown in which a language model or a forum gives it.

const FENCE_LINE = /^ {0,3}(?:```|~~~)[\w +-]*$/m;
const CODE_SPAN = /^\s*(`{1,3})([^`]+)\1\s*$/;

/** What stands in the text's one fenced block. With several, nothing says which is the answer, so the text stays whole. */
export function unfenced(text: string): string {
  if (!text.includes("`") && !text.includes("~~~")) return text;
  const parts = text.split(FENCE_LINE);
  return parts.length === 3 ? parts[1].replace(/^\r?\n|\r?\n$/g, "") : (CODE_SPAN.exec(text)?.[2] ?? text);
}
