// Writes the audit trail's entry for a request, from what its route declares, so that no route can forget to.
import { AuditSubject, type Caller, IdInput } from "@solveyard/contracts";
import { findSubject, isOnRecord, recordChange, type Subject } from "@solveyard/store/people";
import { z } from "zod";
import type { Services } from "../services.ts";

/** A request that has been served. */
interface Served {
  route: { method: string; path: string; idempotent?: boolean };
  /** What happened. */
  summary: string;
  caller: Caller;
  params: unknown;
  reply: unknown;
  /** Objects whose fields the entry keeps. */
  details: unknown[];
}

/** All that the trail takes from a reply, which may also hold a token. */
const Named = z.object({ id: IdInput.optional(), name: z.string().optional() }).catch({});

/** A route's subject is named by the first part of its path. An import makes a run. */
function subjectOf(path: string): AuditSubject | null {
  const first = path.split("/")[1];
  return first === "imports" ? "run" : (AuditSubject.safeParse(first.slice(0, -1)).data ?? null);
}

/** Looks up what a request is about before it is served, since it may be renamed or gone afterwards. */
export async function subjectBefore({ database }: Services, path: string, params: unknown): Promise<Subject> {
  const [what, { id }] = [subjectOf(path), Named.parse(params)];
  return (what && id !== undefined && (await findSubject(database, what, id))) || { name: `${what} ${id}` };
}

/** The change has been made by now, so a failure to record it is logged and does not fail the request. */
export async function audit(services: Services, request: Served): Promise<void> {
  const { route, summary, caller, params, reply, details } = request;
  const [subject, made] = [subjectOf(route.path), Named.parse(reply)];
  const change = {
    user: caller.name,
    action: `${route.method.toUpperCase()} ${route.path}`,
    summary,
    subject,
    subjectId: (subject && (Named.parse(params).id ?? made.id)) ?? null,
    details: Object.assign(made.name ? { name: made.name } : {}, ...details),
  };
  try {
    // A request that is repeated gets what it made the first time, and makes nothing.
    if (!(route.idempotent && (await isOnRecord(services.database, change))))
      await recordChange(services.database, change);
  } catch (error) {
    services.log.error({ err: error, change }, "a change is missing from the audit trail");
  }
}
