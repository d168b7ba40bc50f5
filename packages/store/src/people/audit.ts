// The audit trail: one entry for each request that changed something.
import { AuditEntry, type AuditQuery, type Page } from "@solveyard/contracts";
import type { Database } from "../database/database.ts";
import { IntKey, readCursor, toPage } from "../database/paging.ts";
import type { AuditEntry as EntryRow, Prisma } from "../generated/client.ts";

type Change = Omit<AuditEntry, "id" | "at" | "subjectId"> & { subjectId: number | null };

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
