// Reads the one puzzle that a row of a table holds, with no file around it.
import { fittingKinds, type Kind, type Reading, textSource } from "@solveyard/solver";
import { askedKind, inDoubt } from "./choose-kind.ts";
import { listedOf } from "./puzzle-table.ts";
import { NOTATION_HINT, type ReadEntry, type ReadOptions, readLimits, toEntry } from "./read.ts";
import type { Cells } from "./table/row.ts";

export type ItemHints = Pick<ReadOptions, "registry" | "limits" | "kind" | "notation" | "symbols" | "withText">;

/** A puzzle, or the reason why the row has none. */
type Item = { kind: Kind; entry: ReadEntry } | string;

export class ItemReader {
  private readonly asked: Kind | undefined;
  /** The attempts at one puzzle mostly come together. */
  private last: { text: string; item: Item } | undefined;

  constructor(private readonly hints: ItemHints) {
    this.asked = askedKind(hints.registry, hints.kind, hints);
  }

  read(cells: Cells, file: string, position: number): Item {
    const listed = listedOf({ line: position, value: cells });
    if (!("text" in listed)) return 'the row has no "puzzle": give its text, or a list of its rows';
    const { text, title } = listed;
    if (this.last?.text !== text) this.last = { text, item: this.parse(text) };
    const { item } = this.last;
    if (typeof item === "string") return item;
    return {
      kind: item.kind,
      entry: { ...item.entry, file, index: position, position, title: title ?? item.entry.title },
    };
  }

  private parse(text: string): Item {
    const { registry, limits, symbols, notation, withText } = this.hints;
    const source = textSource(text);
    const kinds = this.asked ? [this.asked] : fittingKinds(registry.kinds, source);
    if (kinds.length > 1) return inDoubt({ name: "the row's puzzle" }, kinds).message;
    const [kind] = kinds;
    const readings: Iterable<Reading<unknown>> =
      kind?.parse(source, readLimits(limits, 0), { symbols, notation, withText }) ?? [];
    const [reading, another] = readings;
    if (!reading) return `found no puzzle in the row's "puzzle"; ${NOTATION_HINT}`;
    if (reading.type === "refused") return reading.message;
    if (another) return 'the row\'s "puzzle" holds more than one';
    return { kind, entry: toEntry(kind, reading, "", 1, 1, this.hints) };
  }
}
