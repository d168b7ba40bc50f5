// The OpenAPI document, made from the same declarations that serve the routes and check their requests.
import { OpenApiGeneratorV31, type RouteConfig, type ZodContentObject } from "@asteasolutions/zod-to-openapi";
import { type Measure, Problem } from "@solveyard/contracts";
import { z } from "zod";
import type { Services } from "../services.ts";
import { API_PREFIX, accessOf, type Route } from "./route.ts";

const BYTES = { type: "string", contentMediaType: "application/octet-stream" } as const;
const FILES: ZodContentObject = {
  "*/*": { schema: BYTES },
  "multipart/form-data": { schema: { type: "object", properties: { file: { type: "array", items: BYTES } } } },
};

const IdempotencyHeader = z.object({
  "Idempotency-Key": z.string().optional().describe("Makes it harmless to send the same request again"),
});

/** Zod describes bodies itself, since only it can tell what a schema takes from what it gives. */
function contentOf(
  mediaType: string,
  schema: z.ZodType,
  io: "input" | "output",
  measures: readonly Measure[] = [],
): ZodContentObject {
  // Replies may gain fields, so their schemas are left open.
  const open = ({ jsonSchema }: { jsonSchema: z.core.JSONSchema.BaseSchema }): void => {
    // Whatever says in which measure it is optimal has a length in each.
    if (jsonSchema.properties?.optimal) {
      for (const measure of measures) jsonSchema.properties[measure] = { type: ["integer", "null"] };
      jsonSchema.required = [...new Set([...(jsonSchema.required ?? []), ...measures])];
    }
    if (io === "output" && jsonSchema.additionalProperties === false) delete jsonSchema.additionalProperties;
  };
  const { $schema: _dialect, ...described } = z.toJSONSchema(schema, { io, unrepresentable: "any", override: open });
  return { [mediaType]: { schema: described as object } };
}

function operationOf(route: Route, measures: readonly Measure[]): RouteConfig {
  const { method, path, summary, params, query, body, takesFiles, idempotent, status, reply, writes = [] } = route;
  const sent = body ? contentOf("application/json", body, "input") : takesFiles ? FILES : undefined;
  const content: ZodContentObject = {
    ...Object.fromEntries(writes.map((type) => [type, { schema: { type: "string" } }])),
    ...(reply && contentOf("application/json", reply, "output", measures)),
  };
  const access = accessOf(route);
  return {
    method,
    path: API_PREFIX + path.replace(/:(\w+)/g, "{$1}"),
    summary,
    "x-access": typeof access === "string" ? access : `owns-${access.owns}`,
    ...(access === "anyone" && { security: [] }),
    request: {
      params: params as z.ZodObject | undefined,
      query: query as z.ZodObject | undefined,
      headers: idempotent ? IdempotencyHeader : undefined,
      body: sent && { content: sent },
    },
    responses: {
      [status ?? 200]: { description: "Success", content },
      default: { $ref: "#/components/responses/Problem" },
    },
  };
}

export function describeApi(routes: readonly Route[], { version, registry }: Services): Record<string, unknown> {
  const problem = { description: "A fault", content: contentOf("application/problem+json", Problem, "output") };
  const generator = new OpenApiGeneratorV31([
    {
      type: "component",
      componentType: "securitySchemes",
      name: "token",
      component: { type: "http", scheme: "bearer" },
    },
    { type: "component", componentType: "responses", name: "Problem", component: problem as object },
    ...routes.map((route) => ({ type: "route" as const, route: operationOf(route, registry.measures) })),
  ]);
  const security: Record<string, string[]>[] = [{}, { token: [] }];
  return { ...generator.generateDocument({ openapi: "3.1.0", info: { title: "Solveyard", version }, security }) };
}
