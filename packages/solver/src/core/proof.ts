// A proof backs the claim that a puzzle has no solution. It can be far larger than memory should hold, so it is written
// and read in chunks, and the caller decides where they go.

export interface ProofSink {
  /** Takes the proof's next bytes. The caller may reuse the array afterwards. */
  write(bytes: Uint8Array): void;
}

export interface ProofStore extends ProofSink {
  /** Everything that has been written, in order. */
  read(): Iterable<Uint8Array>;
}

export interface ProofCheck {
  valid: boolean;
  /** Which step of an invalid proof fails, and why. */
  message: string | null;
}

/** Holds a proof in memory, for callers that have no files. */
export function proofInMemory(): ProofStore {
  const chunks: Uint8Array[] = [];
  return { write: (bytes) => void chunks.push(bytes.slice()), read: () => chunks };
}
