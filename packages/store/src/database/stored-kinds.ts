// A result's lengths are stored by position, so the store keeps each kind's order of measures. That order only ever grows
// at its end, whatever a kind's own list does, and so a position keeps its meaning.
import type { Kind, Measure, Registry } from "@solveyard/solver";
import { z } from "zod";
import { type Bulk, sql } from "./bulk.ts";

const Row = z.object({ kind: z.string(), measures: z.array(z.string()) });

export class StoredKinds {
  private readonly orders = new Map<string, { stored: readonly Measure[]; shown: readonly Measure[] }>();

  constructor(private readonly registry: Registry) {}

  /** Adds the registry's new measures to the store's orders, and reads those. */
  async enrol(bulk: Bulk): Promise<void> {
    const { kinds, measures: registered } = this.registry;
    const read = (): Promise<z.infer<typeof Row>[]> => bulk.rows(Row, sql`SELECT kind, measures FROM kind_measures`);
    let rows = await read();
    const isKept = (kind: string, measure: Measure): boolean =>
      rows.some((row) => row.kind === kind && row.measures.includes(measure));
    const own = kinds.flatMap(({ name: kind, measures = [] }) =>
      measures.every((measure) => isKept(kind, measure)) ? [] : { kind, measures },
    );
    if (own.length > 0) {
      await bulk.run(sql`
      INSERT INTO kind_measures AS k
      SELECT * FROM json_to_recordset(${JSON.stringify(own)}::text::json) own (kind text, measures text[]) ORDER BY kind
      ON CONFLICT (kind) DO UPDATE
        SET measures = k.measures || ARRAY(SELECT m FROM unnest(excluded.measures) m WHERE m <> ALL (k.measures))`);
      rows = await read();
    }
    this.orders.clear();
    for (const { kind, measures } of rows) {
      this.orders.set(kind, { stored: measures, shown: [...new Set([...registered, ...measures])].sort() });
    }
  }

  /** What each position of the column `lengths` holds. */
  orderOf(kind: string): readonly Measure[] {
    return this.orders.get(kind)?.stored ?? [];
  }

  /** The lengths that a result of this kind has as fields: every registered measure, and any other that it has had. */
  fieldsOf(kind: string): readonly Measure[] {
    return this.orders.get(kind)?.shown ?? this.registry.measures;
  }

  /** The measure that ranks the kind's solutions by default. */
  firstOf(kind: string): Measure | undefined {
    return this.registry.find(kind)?.measures?.[0];
  }

  /** The kind with its measures in the store's order, for ranking stored rows. */
  find(name: string): Kind | undefined {
    const kind = this.registry.find(name);
    return kind && Object.assign(Object.create(kind), { measures: this.orderOf(name) });
  }
}
