// The runs that `compare` and `report` are given: ids of a server's runs, or files of results.
import { existsSync, statSync } from "node:fs";
import type { FileRun } from "@solveyard/analysis";
import { Refusal } from "@solveyard/contracts";
import { readResults } from "@solveyard/export/read";
import { Client, path } from "./client.ts";
import { files } from "./input.ts";

/** Digits always name a run. A file with such a name is given as ./12. */
export function isRunId(name: string): boolean {
  return /^\d+$/.test(name);
}

/** A run that is compared with a file is downloaded, and read as one. `role` says what the name stands for, such as "base". */
export async function readRun(name: string, role: string, url: string): Promise<FileRun> {
  if (isRunId(name))
    return readResults(files, name, await files.spool().write(new Client(url).download(path`/runs/${name}/export`)));
  if (name !== "-" && (!existsSync(name) || statSync(name).isDirectory())) {
    throw new Refusal("invalid", `the ${role} "${name}" is neither a run's id nor a file`);
  }
  return readResults(files, name, (await files.sources([name]))[0].path);
}
