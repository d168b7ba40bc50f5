// The kinds that one program knows. It is made at start-up, and passed to whatever has to find a kind.
import type { Kind } from "./kind.ts";
import type { Measure } from "./values.ts";

/** A user's kind, loaded from a module. */
export interface PlugIn {
  kind: Kind;
  file: string;
  /** A digest of the file. */
  version: string;
}

/** A kind's file as it was when it was loaded, so that whoever loads it later can tell if it has changed. */
export interface PinnedKind {
  file: string;
  version: string;
  name: string;
  solvers: string[];
}

function pinned({ file, version, kind }: PlugIn): PinnedKind {
  return { file, version, name: kind.name, solvers: kind.solvers.map(({ name }) => name) };
}

export class Registry {
  readonly kinds: readonly Kind[];
  /** Every measure that some kind has, in alphabetical order. A result has a field for each. */
  readonly measures: readonly Measure[];
  /** A thread or a process makes the same registry by loading these. Each is a `PinnedKind`, as JSON. */
  readonly files: string[];

  constructor(
    readonly builtIn: readonly Kind[],
    readonly plugIns: readonly PlugIn[] = [],
  ) {
    this.kinds = [...builtIn, ...plugIns.map(({ kind }) => kind)];
    this.measures = [...new Set(this.kinds.flatMap((kind) => kind.measures ?? []))].sort();
    this.files = plugIns.map((plugIn) => JSON.stringify(pinned(plugIn)));
  }

  find(name: string): Kind | undefined {
    return this.kinds.find((kind) => kind.name === name);
  }

  plugIn(name: string): PlugIn | undefined {
    return this.plugIns.find(({ kind }) => kind.name === name);
  }
}
