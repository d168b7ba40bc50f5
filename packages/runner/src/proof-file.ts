// A proof on its way from a solver to the checker and the store. It lies in a file, since it can be larger than memory.
import { closeSync, mkdirSync, openSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { readChunks } from "@solveyard/intake/chunks";
import type { ProofStore } from "@solveyard/solver";

const READ_BYTES = 1024 * 1024;

export class ProofFile implements ProofStore {
  /** Whether the checker has asked for the proof, which it does only for a claim that there is no solution. */
  wasRead = false;
  private file: number | undefined;
  private offeredBytes = 0;

  /** `onCheck` hears the proof's size when the checker starts to read it. */
  constructor(
    readonly path: string,
    private readonly maxBytes: number,
    private readonly onCheck: (bytes: number) => void = () => {},
  ) {}

  /** Makes the empty file, for a user's program to write to. A proof with no steps is an empty file too. */
  create(): number {
    if (this.file !== undefined) return this.file;
    mkdirSync(dirname(this.path), { recursive: true, mode: 0o700 });
    this.file = openSync(this.path, "w");
    return this.file;
  }

  /** Past the cap the search goes on unrecorded, since it may still find a solution, which needs no proof. */
  write(bytes: Uint8Array): void {
    this.offeredBytes += bytes.length;
    if (this.offeredBytes <= this.maxBytes) writeFileSync(this.create(), bytes);
  }

  get bytes(): number {
    return this.offeredBytes || (statSync(this.path, { throwIfNoEntry: false })?.size ?? 0);
  }

  /** Why the proof cannot count, if it has passed the cap. */
  get fault(): string | null {
    if (this.bytes <= this.maxBytes) return null;
    const megabytes = (this.maxBytes / 2 ** 20).toLocaleString("en-US");
    return `the proof is larger than the limit of ${megabytes} MB (SOLVEYARD_MAX_PROOF_MB)`;
  }

  *read(): Iterable<Uint8Array> {
    this.wasRead = true;
    if (this.fault) return;
    this.create();
    this.onCheck(this.bytes);
    yield* readChunks(this.path, READ_BYTES);
  }

  close(): void {
    if (this.file !== undefined) closeSync(this.file);
    this.file = undefined;
  }

  remove(): void {
    this.close();
    rmSync(this.path, { force: true });
  }
}
