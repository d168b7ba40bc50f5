// A clone or a build that is kept for later runs. It lies among temporary files, which a system clears away one by one.
import { readdir } from "node:fs/promises";

export interface KeptFolder {
  path: string;
  /** What it held when it was whole, as paths within it. */
  files: string[];
}

/** It does not follow symbolic links, which a build may point anywhere. A folder that is gone holds nothing. */
async function filesIn(path: string, within = ""): Promise<string[]> {
  const files: string[][] = [];
  for (const entry of await readdir(`${path}/${within}`, { withFileTypes: true }).catch(() => [])) {
    files.push(entry.isDirectory() ? await filesIn(path, `${within}${entry.name}/`) : [within + entry.name]);
  }
  return files.flat();
}

export async function keepFolder(path: string): Promise<KeptFolder> {
  return { path, files: await filesIn(path) };
}

export async function isWhole({ path, files }: KeptFolder): Promise<boolean> {
  const present = new Set(await filesIn(path));
  return files.every((file) => present.has(file));
}
