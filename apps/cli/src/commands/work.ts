// The commands that pause and resume a run, and that fetch a result's log or proof.
import type { Run } from "@solveyard/contracts";
import type { Command } from "commander";
import { Client, type ClientFlags, path } from "../client.ts";
import { jsonFlag, urlFlag, wholeNumber } from "../flags.ts";
import { plain, printJson, printLine, write } from "../terminal.ts";

type AttachmentFlags = ClientFlags & { repeat?: number };

async function setPaused(action: "pause" | "resume", id: string, flags: ClientFlags): Promise<void> {
  const run = await new Client(flags.url).send<Run>("POST", path`/runs/${id}/${action}`);
  await (flags.json ? printJson(run) : printLine(`Run ${run.id} is ${run.paused ? "paused" : run.state}`));
}

/** A file or a pipe gets the very bytes. A terminal gets no control character but the tab and the line's end. */
async function printAttachment(
  name: "log" | "proof",
  id: string,
  position: number,
  flags: AttachmentFlags,
): Promise<void> {
  const chunks = new Client(flags.url).download(path`/runs/${id}/results/${position}/${name}`, {
    repeat: flags.repeat,
  });
  const decoder = new TextDecoder();
  for await (const chunk of chunks) {
    await write(process.stdout.isTTY ? decoder.decode(chunk, { stream: true }).replace(/[^\t\n]+/g, plain) : chunk);
  }
}

export function addWorkCommands(program: Command): void {
  for (const [action, description] of [
    ["pause", "let a run's processes go to others, until it is resumed"],
    ["resume", "let a paused run go on"],
  ] as const) {
    program
      .command(action)
      .description(description)
      .argument("<run>")
      .addOption(urlFlag())
      .addOption(jsonFlag())
      .action((id: string, flags: ClientFlags) => setPaused(action, id, flags));
  }
  for (const [name, description] of [
    ["log", "print what your own solver printed for one puzzle"],
    ["proof", "print the checked proof that one puzzle is unsolvable"],
  ] as const) {
    program
      .command(name)
      .description(description)
      .argument("<run>")
      .argument("<position>", "the puzzle's position in its collection", wholeNumber(1))
      .option("--repeat <n>", "which repeat (default: 1)", wholeNumber(1))
      .addOption(urlFlag())
      .action((id: string, position: number, flags: AttachmentFlags) => printAttachment(name, id, position, flags));
  }
}
