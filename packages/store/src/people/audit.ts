// The audit trail: one entry for each request that changed something.
import {
  AuditEntry,
  type AuditQuery,
  AuditSubject,
  collectionPhrase,
  experimentName,
  hasEnded,
  type Page,
  runName,
} from "@solveyard/contracts";
import type { Database } from "../database/database.ts";
import { IntKey, readCursor, toPage } from "../database/paging.ts";
import type { AuditEntry as EntryRow, Prisma } from "../generated/client.ts";

type Change = Omit<AuditEntry, "id" | "at" | "subjectId" | "subjectExists"> & { subjectId: number | null };

/** How the subject of a request stood before it. */
export interface Subject {
  name: string;
  binned?: boolean;
  ended?: boolean;
  paused?: boolean;
}

/** Finds it in the bin too. */
export async function findSubject({ prisma }: Database, what: AuditSubject, id: number): Promise<Subject | null> {
  const where = { id };
  if (what === "user") return prisma.user.findUnique({ where, select: { name: true } });
  if (what === "collection") {
    const row = await prisma.collection.findUnique({ where });
    return row && { name: collectionPhrase(row), binned: row.deletedAt !== null };
  }
  if (what === "experiment") {
    const runs = { where: { deletedAt: null }, select: { state: true } };
    const row = await prisma.experiment.findUnique({ where, include: { runs } });
    return row && { name: experimentName(row), ended: row.runs.every(hasEnded) };
  }
  const row = await prisma.run.findUnique({ where });
  return row && { name: runName(row), binned: row.deletedAt !== null, ended: hasEnded(row), paused: row.paused };
}

export async function isOnRecord({ prisma }: Database, change: Change): Promise<boolean> {
  const { subject, subjectId, action, summary } = change;
  return (await prisma.auditEntry.count({ where: { subject, subjectId, action, summary } })) > 0;
}

export async function recordChange({ prisma }: Database, change: Change): Promise<void> {
  await prisma.auditEntry.createMany({ data: { ...change, details: change.details as Prisma.InputJsonObject } });
}

/** The ids of those subjects of these entries that are still stored. A row in the state `deleted` awaits its purge. */
async function storedSubjects(
  { prisma }: Database,
  rows: readonly EntryRow[],
): Promise<Record<AuditSubject, number[]>> {
  const named = (what: AuditSubject): { id: { in: number[] } } => ({
    id: { in: rows.flatMap(({ subject, subjectId }) => (subject === what ? (subjectId ?? []) : [])) },
  });
  const idsOf = (found: { id: number }[]): number[] => found.map(({ id }) => id);
  const [select, kept] = [{ id: true }, { state: { not: "deleted" } }] as const;
  return {
    run: idsOf(await prisma.run.findMany({ select, where: { ...named("run"), ...kept } })),
    collection: idsOf(await prisma.collection.findMany({ select, where: { ...named("collection"), ...kept } })),
    experiment: idsOf(
      await prisma.experiment.findMany({ select, where: { ...named("experiment"), runs: { some: kept } } }),
    ),
    user: idsOf(await prisma.user.findMany({ select, where: named("user") })),
  };
}

function toEntry(row: EntryRow, stored: Record<AuditSubject, number[]>): AuditEntry {
  const { id, at, subject, subjectId } = row;
  return AuditEntry.parse({
    ...row,
    id: String(id),
    at: at.toISOString(),
    subjectId: subjectId === null ? null : String(subjectId),
    subjectExists: subject !== null && subjectId !== null && stored[AuditSubject.parse(subject)].includes(subjectId),
  });
}

/** The newest first. */
export async function listAudit(database: Database, query: AuditQuery): Promise<Page<AuditEntry>> {
  const { cursor, limit, ...filters } = query;
  const where = { ...filters, id: { lt: readCursor(cursor, IntKey) ?? undefined } };
  const found = await database.prisma.auditEntry.findMany({ where, orderBy: { id: "desc" }, take: limit + 1 });
  const stored = await storedSubjects(database, found);
  return toPage(
    found,
    limit,
    (row) => row.id,
    (row) => toEntry(row, stored),
  );
}
