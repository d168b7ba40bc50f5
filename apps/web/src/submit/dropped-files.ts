// Collects the files that a user drops or chooses.
import type { NamedFile } from "../api/client.ts";

async function childrenOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const children: FileSystemEntry[] = [];
  // A reader gives a batch at a time, and an empty one at the end.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) break;
    children.push(...batch);
  }
  const visible = children.filter((child) => !child.name.startsWith("."));
  return visible.sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
}

async function filesUnder(entry: FileSystemEntry): Promise<NamedFile[]> {
  if (entry.isDirectory) {
    return (await Promise.all((await childrenOf(entry as FileSystemDirectoryEntry)).map(filesUnder))).flat();
  }
  const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
  return [{ path: entry.fullPath.slice(1), file }];
}

export function chosenFiles(files: FileList | null): NamedFile[] {
  return [...(files ?? [])].map((file) => ({ path: file.name, file }));
}

/** Every dropped file, with those inside folders. Call it during the event: the browser empties `data` afterwards. */
export async function droppedFiles(data: DataTransfer): Promise<NamedFile[]> {
  const entries = [...data.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (entries.length === 0) return chosenFiles(data.files);
  return (await Promise.all(entries.map(filesUnder))).flat();
}
