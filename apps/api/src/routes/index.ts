// Every route of the API.

import { KindInfo, pageOf, queryFor } from "@solveyard/contracts";
import type { Kind, Registry } from "@solveyard/solver";
import { z } from "zod";
import { describeApi } from "../http/openapi.ts";
import { type Route, route } from "../http/route.ts";
import { BEST_ROUTES } from "./best.ts";
import { COLLECTION_ROUTES } from "./collections.ts";
import { EXPERIMENT_ROUTES } from "./experiments.ts";
import { EXPORT_ROUTES } from "./exports.ts";
import { HOUSEKEEPING_ROUTES } from "./housekeeping.ts";
import { IMPORT_ROUTES } from "./imports.ts";
import { PEOPLE_ROUTES } from "./people.ts";
import { REPORT_ROUTES } from "./reports.ts";
import { RESULT_ROUTES } from "./results.ts";
import { RUN_ROUTES } from "./runs.ts";
import { SHAPE_ROUTES } from "./shapes.ts";
import { WORK_ROUTES } from "./work.ts";

function describeKind({
  name,
  label,
  notations = [],
  measures = [],
  ruleOptions = [],
  exportFormats = [],
}: Kind): KindInfo {
  return { name, label, notations, measures, ruleOptions, exportFormats: exportFormats.map((format) => format.name) };
}

const ROUTES: Route[] = [
  ...COLLECTION_ROUTES,
  ...RUN_ROUTES,
  ...RESULT_ROUTES,
  ...HOUSEKEEPING_ROUTES,
  ...REPORT_ROUTES,
  ...EXPERIMENT_ROUTES,
  ...IMPORT_ROUTES,
  ...PEOPLE_ROUTES,
  ...SHAPE_ROUTES,
  ...WORK_ROUTES,
  ...BEST_ROUTES,
  ...EXPORT_ROUTES,
  route({
    method: "get",
    path: "/kinds",
    summary: "List the kinds of puzzle, with their notations, measures and export formats",
    reply: pageOf(KindInfo),
    handle: async ({ services }) => ({ items: services.registry.kinds.map(describeKind), nextCursor: null }),
  }),
  route({
    method: "get",
    path: "/openapi.json",
    summary: "Get this description of the API",
    reply: z.record(z.string(), z.unknown()),
    handle: async ({ services }) => describeApi(routesFor(services.registry), services),
  }),
];

/** The routes, with queries that take the measures and the rule options of these kinds. */
export function routesFor(registry: Registry): Route[] {
  return ROUTES.map((one) =>
    one.query instanceof z.ZodObject ? { ...one, query: queryFor(registry, one.query) } : one,
  );
}
