// The audit trail: one entry for each request that changed something.
import {
  AuditEntry,
  type AuditQuery,
  type AuditSubject,
  collectionPhrase,
  experimentName,
  hasEnded,
  type Page,
  runName,
} from "@solveyard/contracts";
import type { Database } from "../database/database.ts";
import { IntKey, readCursor, toPage } from "../database/paging.ts";
import type { AuditEntry as EntryRow, Prisma } from "../generated/client.ts";

type Change = Omit<AuditEntry, "id" | "at" | "subjectId"> & { subjectId: number | null };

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

function toEntry(row: EntryRow): AuditEntry {
  const subjectId = row.subjectId === null ? null : String(row.subjectId);
  return AuditEntry.parse({ ...row, id: String(row.id), at: row.at.toISOString(), subjectId });
}

/** The newest first. */
export async function listAudit({ prisma }: Database, query: AuditQuery): Promise<Page<AuditEntry>> {
  const { cursor, limit, ...filters } = query;
  const where = { ...filters, id: { lt: readCursor(cursor, IntKey) ?? undefined } };
  const found = await prisma.auditEntry.findMany({ where, orderBy: { id: "desc" }, take: limit + 1 });
  return toPage(found, limit, (row) => row.id, toEntry);
}
