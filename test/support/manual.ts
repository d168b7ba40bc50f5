// Runs the manual's examples from the manual's own text.
import { execFile } from "node:child_process";
import { chmodSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { expect } from "vitest";
import { COMMAND, type Settings } from "./command.ts";
import type { Scratch } from "./scratch.ts";

export interface Place {
  cwd?: string;
  env?: Settings;
}

/** A command, which may go on over several lines, and the text that its comment says it prints. */
const PROMISE = /^((?:.*\\\n)*.*?) +# prints (.*)$/gm;
const DIVIDER = "--- divider ---";

/** A page's blocks of code in one language, from its start or from a heading onwards. */
export function blocksOf(page: string, language: string, heading?: string): string[] {
  const whole = readFileSync(`docs/${page}.md`, "utf8");
  const text = heading ? whole.split(`## ${heading}\n`)[1] : whole;
  const blocks = [...text.matchAll(/^```(\w*)\n(.*?)^```$/gms)];
  return blocks.filter(([, name]) => name === language).map(([, , code]) => code);
}

/** Runs a script that finds `solveyard` on its path, until its first failure. Whatever it left running is then stopped. */
export function shell(
  scratch: Scratch,
  script: string,
  place: Place = {},
): Promise<{ status: unknown; output: string }> {
  const command = scratch.file("solveyard", `#!/bin/sh\nexec "${process.execPath}" "${COMMAND}" "$@"\n`);
  chmodSync(command, 0o755);
  const env = { PATH: `${dirname(command)}:${process.env.PATH}`, ...place.env };
  const whole = `exec 2>&1; trap 'for job in $(jobs -rp); do kill $job; done; wait' EXIT\n${script}`;
  return new Promise((done) => {
    execFile("bash", ["-e", "-o", "pipefail", "-c", whole], { cwd: place.cwd, env }, (error, output) =>
      done({ status: error ? (error.code ?? error.signal) : 0, output }),
    );
  });
}

/** A page's first shell example must succeed, and each command that ends in `# prints TEXT` must print that text. */
export async function expectFirstExampleToWork(scratch: Scratch, page: string, place: Place): Promise<void> {
  const [example] = blocksOf(page, "sh");
  const promised = [...example.matchAll(PROMISE)].map(([, , text]) => expect.stringContaining(text));
  expect(promised, "the example should say what it prints").not.toEqual([]);
  const divided = example.replace(PROMISE, `echo ${DIVIDER}\n$1\necho ${DIVIDER}`);
  const { status, output } = await shell(scratch, divided, place);
  expect(status, output).toBe(0);
  expect(output.split(DIVIDER).filter((_, at) => at % 2 === 1)).toEqual(promised);
}
