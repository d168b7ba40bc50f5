// Writes to the terminal, or to wherever the command's output has been sent.
import { once } from "node:events";
import { fstatSync, writeFileSync } from "node:fs";
import { styleText } from "node:util";
import { Refusal } from "@solveyard/contracts";
import stringWidth from "string-width";

/** `notBuilt` is the status by which `git bisect run` skips a commit. */
export const EXIT = { done: 0, fault: 1, wrongCall: 2, notBuilt: 125 } as const;

type Style = Parameters<typeof styleText>[0];

/** Control characters, and those that reorder the text around them. */
const UNPRINTABLE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** Users' text, on one line and with no power over the terminal. */
export function plain(text: string): string {
  return text.replace(UNPRINTABLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

export function paint(style: Style, text: string): string {
  return process.stdout.isTTY && process.stdout.hasColors() ? styleText(style, text) : text;
}

let statusLines = 0;

/** Shows a line, and as many further ones as fit, on a terminal's standard error until the next output. Null clears them. */
export function showStatus(line: string | null, further: readonly string[] = []): void {
  const { isTTY, columns, rows } = process.stderr;
  if (!isTTY || (line === null && statusLines === 0)) return;
  const lines = [line ?? "", ...further.slice(0, Math.max((rows || 24) - 2, 0))];
  const erase = "\x1b[2K\x1b[A".repeat(Math.max(statusLines - 1, 0));
  statusLines = line === null ? 0 : lines.length;
  process.stderr.write(`${erase}\r${lines.map((text) => `${text.slice(0, (columns || 80) - 1)}\x1b[K`).join("\n")}`);
}

const STDOUT = 1;
// Without `bigint`, Node 20 keeps the answer in a buffer that its module loader reads too. If that describes a pipe, the
// loader stops following symbolic links, and a library in a linked `node_modules` comes out empty.
const outputIsFile = fstatSync(STDOUT, { bigint: true }).isFile();

/**
 * When a disk fills up, it first takes only part of a write, with no error. `process.stdout` would drop the rest, whereas
 * `writeFileSync` tries again and so learns why.
 */
function writeToFile(text: string | Uint8Array): void {
  try {
    writeFileSync(STDOUT, text);
  } catch (error) {
    throw new Refusal("invalid", `cannot write the output: ${(error as Error).message}`);
  }
}

/** Waits for a slow reader, so that a long output does not pile up in memory. */
export async function write(text: string | Uint8Array): Promise<void> {
  if (outputIsFile) return writeToFile(text);
  if (process.stdout.isTTY) showStatus(null);
  if (!process.stdout.write(text)) await once(process.stdout, "drain");
}

export function printLine(line: string): Promise<void> {
  return write(`${line}\n`);
}

export function printJson(value: unknown): Promise<void> {
  return printLine(JSON.stringify(value));
}

/** Says something on standard error, which leaves standard output to the results. */
export function note(message: string): void {
  showStatus(null);
  process.stderr.write(`${plain(message)}\n`);
}

export function warn(message: string): void {
  note(`warning: ${message}`);
}

/**
 * Columns that line up on a terminal, where Chinese characters and emoji take two cells. The column with the heading
 * `optional` is left out if nothing stands below that heading.
 */
export function table(rows: readonly (readonly string[])[], optional?: string): string {
  const isShown = rows[0].map((heading, column) => heading !== optional || rows.slice(1).some((row) => row[column]));
  const cells = rows.map((row) => row.filter((_, column) => isShown[column]).map(plain));
  const widths = cells[0].map((_, column) =>
    cells.reduce((widest, row) => Math.max(widest, stringWidth(row[column])), 0),
  );
  const pad = (row: string[]): string =>
    row.map((cell, column) => cell + " ".repeat(widths[column] - stringWidth(cell))).join("  ");
  return cells.map((row) => pad(row).trimEnd()).join("\n");
}
