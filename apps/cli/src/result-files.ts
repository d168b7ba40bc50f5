// Reads the results that `solve --json` or `results --json` printed, for `compare` and `report`.
import { existsSync, statSync } from "node:fs";
import { crc32 } from "node:zlib";
import { differingSetting, type FileRun, FileRunBuilder } from "@solveyard/analysis";
import { FileResult, Refusal } from "@solveyard/contracts";
import { kindNamed, readChunks } from "@solveyard/intake";
import { decodeText, linesOf } from "@solveyard/solver";
import { Client, path } from "./client.ts";
import { openSpool, sourcesOf } from "./input.ts";

const EXPECTED = "Give what `solve --json` or `results --json` prints";

/** Digits always name a run. A file with such a name is given as ./12. */
export function isRunId(name: string): boolean {
  return /^\d+$/.test(name);
}

/** A run that is compared with a file is downloaded, and read as one. */
async function pathOf(name: string, role: string, url: string): Promise<string> {
  if (isRunId(name)) return openSpool().write(new Client(url).download(path`/runs/${name}/export`));
  if (name !== "-" && (!existsSync(name) || statSync(name).isDirectory())) {
    throw new Refusal("invalid", `the ${role} "${name}" is neither a run's id nor a file`);
  }
  return (await sourcesOf([name]))[0].path;
}

function resultIn(line: string, place: string): FileResult {
  let value: unknown;
  try {
    value = JSON.parse(line);
  } catch {
    throw new Refusal("invalid", `${place} is not JSON, or is cut short. ${EXPECTED}`);
  }
  const parsed = FileResult.safeParse(value);
  if (parsed.success) return parsed.data;
  const field = parsed.error.issues[0].path.join(".");
  throw new Refusal(
    "invalid",
    `${place} is not a result${field && `: its "${field}" is missing or wrong`}. ${EXPECTED}`,
  );
}

/** `role` says what the name stands for, such as "base". One bad line refuses the file: a verdict on the rest could be wrong. */
export async function readResults(name: string, role: string, url: string): Promise<FileRun> {
  const file = await pathOf(name, role, url);
  let builder: FileRunBuilder | undefined;
  let number = 0;
  for (const line of linesOf(decodeText(() => readChunks(file)))) {
    const place = `line ${++number} of ${name}`;
    if (line.trim() === "") continue;
    const result = resultIn(line, place);
    builder ??= new FileRunBuilder(kindNamed(result.kind), result, crc32);
    const setting = differingSetting(builder.first, result);
    if (setting)
      throw new Refusal("invalid", `${place} has another ${setting} than the first result. A file holds one run`);
    builder.add(result);
  }
  if (!builder) throw new Refusal("invalid", `${name} holds no result. ${EXPECTED}`);
  return builder.finish(name);
}
