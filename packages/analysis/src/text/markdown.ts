// Prints blocks as GitHub's Markdown, in which users' text stays text.
import type { Block } from "./blocks.ts";
import { oneLine } from "./words.ts";

/** Splits a mention or a reference, which GitHub links, and notifies people of, even when it is escaped. */
const WORD_JOINER = "&#8288;";

/** Text that stays text in GitHub's Markdown, within one line or table cell. */
function escapeText(text: string): string {
  return oneLine(text)
    .replace(/[\\`*_~[\]<>|&$!]/g, "\\$&")
    .replace(/[@#:](?=\S)|\bwww(?=\.)|\bGH(?=-\d)/gi, (start) => start + WORD_JOINER);
}

function tableRow(cells: string[]): string {
  return `| ${cells.map(escapeText).join(" | ")} |`;
}

function printBlock(block: Block): string {
  switch (block.type) {
    case "title":
      return `## ${escapeText(block.text)}`;
    case "heading":
      return `### ${escapeText(block.text)}`;
    case "paragraph":
      return escapeText(block.text);
    case "bullets":
      return block.items.map((item) => `- ${escapeText(item)}`).join("\n");
    case "table":
      return [block.header, block.header.map(() => "---"), ...block.rows].map(tableRow).join("\n");
  }
}

export function toMarkdown(blocks: Block[]): string {
  return `${blocks.map(printBlock).join("\n\n")}\n`;
}
