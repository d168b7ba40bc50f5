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

export class Registry {
  readonly kinds: readonly Kind[];
  /** Every measure that some kind has, in alphabetical order. A result has a field for each. */
  readonly measures: readonly Measure[];
  /** A thread or a process makes the same registry by loading these. */
  readonly files: string[];

  constructor(
    readonly builtIn: readonly Kind[],
    readonly plugIns: readonly PlugIn[] = [],
  ) {
    this.kinds = [...builtIn, ...plugIns.map(({ kind }) => kind)];
    this.measures = [...new Set(this.kinds.flatMap((kind) => kind.measures ?? []))].sort();
    this.files = plugIns.map(({ file }) => file);
  }

  find(name: string): Kind | undefined {
    return this.kinds.find((kind) => kind.name === name);
  }

  plugIn(name: string): PlugIn | undefined {
    return this.plugIns.find(({ kind }) => kind.name === name);
  }
}
