// Routes that show and free disk space.
import { PruneRequest, Pruning, pageOf, Usage, UsageQuery } from "@solveyard/contracts";
import { listUsage, pruneRuns } from "@solveyard/store";
import { memberOf } from "../access/guard.ts";
import { Denial } from "../http/problems.ts";
import { type Route, route } from "../http/route.ts";

export const HOUSEKEEPING_ROUTES: Route[] = [
  route({
    method: "get",
    path: "/usage",
    summary: "List what each collection, run or owner takes on disk, the largest first",
    query: UsageQuery,
    reply: pageOf(Usage),
    handle: ({ query, services }) => listUsage(services.database, query),
  }),
  route({
    method: "post",
    path: "/prune",
    summary: "Delete old runs, but no baseline, import or holder of a best known result; a dry run by default",
    access: "submit",
    body: PruneRequest,
    reply: Pruning,
    handle({ body, caller, services }) {
      const owner = memberOf(caller);
      if (owner === undefined) return pruneRuns(services.database, body);
      if ((body.owner ?? owner) !== owner) throw new Denial(403, "a member may prune only their own runs");
      return pruneRuns(services.database, { ...body, owner });
    },
  }),
];
