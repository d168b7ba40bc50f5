// Prints a written comparison or report in a terminal.
import type { Block } from "@solveyard/analysis";
import { paint, plain, printLine, table } from "./terminal.ts";

function blockText(block: Block): string {
  switch (block.type) {
    case "title":
    case "heading":
      return paint("bold", plain(block.text));
    case "paragraph":
      return plain(block.text);
    case "bullets":
      return block.items.map((item) => `- ${plain(item)}`).join("\n");
    case "table":
      return table([block.header.map((name) => name.toUpperCase()), ...block.rows]);
  }
}

export function printBlocks(blocks: Block[]): Promise<void> {
  return printLine(blocks.map(blockText).join("\n\n"));
}
