// Routes that show and free disk space.
import { Deletion, DeletionRequest, PruneRequest, Pruning, pageOf, Usage, UsageQuery } from "@solveyard/contracts";
import { listUsage, previewDeletion, pruneRuns } from "@solveyard/store";
import { pruning } from "../access/deeds.ts";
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
    path: "/deletions/preview",
    summary: "Say what would go if some runs and collections were deleted",
    access: "submit",
    storesNothing: true,
    body: DeletionRequest,
    reply: Deletion,
    handle: ({ body, services }) => previewDeletion(services.database, body),
  }),
  route({
    method: "post",
    path: "/prune",
    summary: "Delete old runs, but no baseline, import or holder of a best known result; a dry run by default",
    access: "submit",
    body: PruneRequest,
    reply: Pruning,
    deed: ({ body, reply }) => pruning(reply, body.purge),
    async handle({ body, caller, noted, services }) {
      const owner = memberOf(caller) ?? body.owner;
      if ((body.owner ?? owner) !== owner) throw new Denial(403, "a member may prune only their own runs");
      const pruned = await pruneRuns(services.database, { ...body, owner });
      noted.runIds = pruned.runs.map(({ id }) => Number(id));
      return pruned;
    },
  }),
];
