// Says why a run or a collection cannot be seen: it is in the bin, from where it can be restored, or there is none.
import { collectionPhrase, Refusal, runName } from "@solveyard/contracts";
import type { Database } from "../database/database.ts";

export async function missingCollection({ prisma }: Database, id: number): Promise<Refusal> {
  const row = await prisma.collection.findFirst({ where: { id, state: "ready", deletedAt: { not: null } } });
  if (!row) return new Refusal("not-found", "there is no such collection");
  const binned = { what: "collection", id: String(id), owner: row.owner } as const;
  return new Refusal("not-found", `${collectionPhrase(row)} is in the bin`, binned);
}

/** Null unless the run is in the bin. If its collection is there too, that has to be restored first. */
export async function binnedRun({ prisma }: Database, id: number): Promise<Refusal | null> {
  const row = await prisma.run.findFirst({
    where: { id, state: { notIn: ["preparing", "deleted"] }, deletedAt: { not: null } },
    include: { collection: true },
  });
  if (!row) return null;
  const { collection } = row;
  const [what, { id: binnedId, owner }, along] = collection.deletedAt
    ? (["collection", collection, `, with ${collectionPhrase(collection)}`] as const)
    : (["run", row, ""] as const);
  return new Refusal("not-found", `${runName(row)} is in the bin${along}`, { what, id: String(binnedId), owner });
}

export async function missingRun(database: Database, id: number): Promise<Refusal> {
  return (await binnedRun(database, id)) ?? new Refusal("not-found", "there is no such run");
}
