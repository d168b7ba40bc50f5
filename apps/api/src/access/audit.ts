// Writes the audit trail's entry for a request, from what its route declares, so that no route can forget to.
import { AuditSubject, type Caller, IdInput } from "@solveyard/contracts";
import { recordChange } from "@solveyard/store/people";
import { z } from "zod";
import type { Services } from "../services.ts";

/** A request that has been served. */
interface Served {
  route: { method: string; path: string; summary: string };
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

/** The change has been made by now, so a failure to record it is logged and does not fail the request. */
export async function audit(services: Services, request: Served): Promise<void> {
  const { route, caller, params, reply, details } = request;
  const [subject, made] = [subjectOf(route.path), Named.parse(reply)];
  const change = {
    user: caller.name,
    action: `${route.method.toUpperCase()} ${route.path}`,
    summary: route.summary,
    subject,
    subjectId: (subject && (Named.parse(params).id ?? made.id)) ?? null,
    details: Object.assign(made.name ? { name: made.name } : {}, ...details),
  };
  await recordChange(services.database, change).catch((error) => {
    services.log.error({ err: error, change }, "a change is missing from the audit trail");
  });
}
