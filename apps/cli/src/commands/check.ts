import type { Entry } from "@solveyard/contracts";
import { DuplicateFinder, type ReadEntry } from "@solveyard/intake";
import type { Kind } from "@solveyard/solver";
import type { Command } from "commander";
import { FILES_HELP, jsonFlag, kindFlag } from "../flags.ts";
import { readFiles } from "../input.ts";
import { EXIT, paint, plain, printJson, printLine } from "../terminal.ts";
import { counted, describePuzzle, number } from "../words.ts";

interface CheckFlags {
  kind?: string;
  json?: boolean;
  all?: boolean;
}

function toEntry(kind: Kind, read: ReadEntry, duplicates: DuplicateFinder): Entry {
  const { file, index, position, line, title, message, warnings, hash } = read;
  const valid = hash !== null;
  const facts = valid ? kind.facts(read.puzzle) : {};
  const duplicateOf = valid ? duplicates.firstOf(hash, position) : null;
  return { file, index, position, line, title, kind: kind.name, valid, message, warnings, hash, facts, duplicateOf };
}

function remarksOn(entry: Entry, all: boolean): string[] {
  const remark = (label: string, text: string): string => `${label} ${describePuzzle(entry)}: ${plain(text)}`;
  if (!entry.valid) return [remark(paint("red", "invalid  "), entry.message ?? "")];
  const facts = Object.entries(entry.facts).map(([name, value]) => `${name} ${value}`);
  return [
    ...(all ? [remark(paint("green", "valid    "), facts.join(", "))] : []),
    ...entry.warnings.map((warning) => remark(paint("yellow", "warning  "), warning)),
    ...(entry.duplicateOf ? [remark("duplicate", `the same as puzzle ${entry.duplicateOf} of the input`)] : []),
  ];
}

async function check(paths: string[], flags: CheckFlags): Promise<void> {
  const { kind, entries } = await readFiles(paths, flags.kind);
  const finder = new DuplicateFinder();
  let [invalid, duplicates] = [0, 0];
  let last: Entry | undefined;
  for (const read of entries) {
    last = toEntry(kind, read, finder);
    if (!last.valid) invalid++;
    if (last.duplicateOf) duplicates++;
    if (flags.json) await printJson(last);
    else for (const remark of remarksOn(last, flags.all ?? false)) await printLine(remark);
  }
  if (invalid > 0) process.exitCode = EXIT.fault;
  if (flags.json || !last) return;
  // A lone puzzle's facts are what its user came for.
  if (last.position === 1 && last.valid && !flags.all) await printLine(remarksOn(last, true)[0]);
  const tally = `${number(last.position - invalid)} valid, ${number(invalid)} invalid, ${counted(duplicates, "duplicate")}`;
  await printLine(`${counted(last.position, `${kind.label} puzzle`)}: ${tally}`);
}

export function addCheck(program: Command): void {
  program
    .command("check")
    .description("parse and validate puzzles; needs no server")
    .argument("<file...>", FILES_HELP)
    .addOption(kindFlag())
    .option("--all", "list the valid puzzles too, with their facts")
    .addOption(jsonFlag())
    .action(check);
}
