import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

/** Owns temporary folders and processes, and ends them in reverse order. */
export class Scratch {
  private readonly steps: (() => unknown)[] = [];

  onClose(step: () => unknown): void {
    this.steps.push(step);
  }

  /** A new folder, with these files in it. */
  folder(files: Record<string, string | Uint8Array> = {}): string {
    const folder = mkdtempSync(join(tmpdir(), "solveyard-test-"));
    this.onClose(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), content);
    }
    return folder;
  }

  file(name: string, content: string | Uint8Array): string {
    return join(this.folder({ [name]: content }), name);
  }

  async close(): Promise<void> {
    for (const step of this.steps.splice(0).reverse()) await step();
  }
}
