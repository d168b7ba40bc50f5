// The `check` command: reads puzzles without solving them, and reports those that are invalid, repeated or look alike.
import { type Checked, checkCollection, type ReadHints } from "@solveyard/intake";
import type { Command } from "commander";
import { FILES_HELP, jsonFlag } from "../flags.ts";
import { addInputFlags, files } from "../input.ts";
import { EXIT, paint, plain, printLine, write } from "../terminal.ts";
import { describePuzzle, number, plural } from "../words.ts";

interface CheckFlags extends ReadHints {
  json?: boolean;
  all?: boolean;
  draw?: boolean;
}

/** Writing each line by itself would take longer than checking its puzzle. */
const WRITTEN_AT_ONCE = 16 * 1024;

function remarksOn(entry: Checked, all: boolean): string[] {
  const remark = (label: string, text: string): string => `${label} ${describePuzzle(entry)}: ${plain(text)}`;
  if (!entry.valid) return [remark(paint("red", "invalid  "), entry.message ?? "")];
  const facts = all ? Object.entries(entry.facts).map(([name, value]) => `${name} ${value}`) : [];
  const { duplicateOf, sameShapeAs, drawing } = entry;
  return [
    ...(all ? [remark(paint("green", "valid    "), facts.join(", "))] : []),
    ...entry.warnings.map((warning) => remark(paint("yellow", "warning  "), warning)),
    ...(duplicateOf ? [remark("duplicate", `the same as puzzle ${duplicateOf} of the input`)] : []),
    ...(sameShapeAs ? [remark("alike    ", `the same shape as puzzle ${sameShapeAs} of the input`)] : []),
    ...(drawing ? [drawing, ""] : []),
  ];
}

async function check(paths: string[], flags: CheckFlags): Promise<void> {
  const collection = await files.collection(paths, flags);
  const all = flags.all || flags.draw || false;
  let [invalid, duplicates, alike] = [0, 0, 0];
  let last: Checked | undefined;
  let unwritten = "";
  function flush(): Promise<void> {
    const text = unwritten;
    unwritten = "";
    return write(text);
  }
  try {
    for (last of checkCollection(collection, flags.draw)) {
      if (!last.valid) invalid++;
      if (last.duplicateOf) duplicates++;
      if (last.sameShapeAs) alike++;
      for (const line of flags.json ? [JSON.stringify(last)] : remarksOn(last, all)) unwritten += `${line}\n`;
      if (unwritten.length >= WRITTEN_AT_ONCE) await flush();
    }
  } finally {
    // The reader may refuse the rest of its input.
    await flush();
  }
  if (invalid > 0) process.exitCode = EXIT.fault;
  if (flags.json || !last) return;
  // A lone puzzle's facts are what its user came for.
  if (last.position === 1 && last.valid && !all) await printLine(remarksOn(last, true)[0]);
  const tally = [
    `${number(last.position - invalid)} valid`,
    `${number(invalid)} invalid`,
    plural(duplicates, "duplicate"),
  ];
  if (alike > 0) tally.push(plural(alike, "look-alike"));
  await printLine(`${plural(last.position, `${collection.kind.label} puzzle`)}: ${tally.join(", ")}`);
}

export function addCheck(program: Command): void {
  addInputFlags(program.command("check"))
    .description("parse and validate puzzles; needs no server")
    .argument("<file...>", FILES_HELP)
    .option("--all", "list the valid puzzles too, with their facts")
    .option("--draw", "show each valid puzzle as it was read")
    .addOption(jsonFlag())
    .action(check);
}
