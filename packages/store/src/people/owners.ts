// Who owns a run, a collection or an experiment, whether or not it is in the bin.
import { Refusal } from "@solveyard/contracts";
import type { Database } from "../database/database.ts";

export type Ownable = "run" | "collection" | "experiment";

export async function ownerOf({ prisma }: Database, what: Ownable, id: number): Promise<string | null> {
  const query = { where: { id }, select: { owner: true } } as const;
  const lookUp = {
    run: () => prisma.run.findUnique(query),
    collection: () => prisma.collection.findUnique(query),
    experiment: () => prisma.experiment.findUnique(query),
  };
  const row = await lookUp[what]();
  if (!row) throw new Refusal("not-found", `there is no such ${what}`);
  return row.owner;
}

/** Runs in the bin count, since their owners can still restore them. A file's stored solutions belong to the file. */
export async function othersHaveRuns({ prisma }: Database, collectionId: number, name: string): Promise<boolean> {
  const others = [{ owner: null }, { owner: { not: name } }];
  const where = { collectionId, state: { not: "deleted" }, selection: { not: "stored" }, OR: others };
  return (await prisma.run.findFirst({ where, select: { id: true } })) !== null;
}
