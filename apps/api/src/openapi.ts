import { Problem } from "@solveyard/contracts";
import { z } from "zod";
import { API_PREFIX, type Route } from "./route.ts";

type Json = Record<string, unknown>;

const BYTES = { type: "string", contentMediaType: "application/octet-stream" };
const FILES = {
  "*/*": { schema: BYTES },
  "multipart/form-data": { schema: { type: "object", properties: { file: { type: "array", items: BYTES } } } },
};
const IDEMPOTENCY_KEY = {
  name: "Idempotency-Key",
  in: "header",
  description: "Makes it harmless to send the same request again",
  schema: { type: "string" },
};

function schemaOf(schema: z.ZodType, io: "input" | "output"): z.core.JSONSchema.JSONSchema {
  // Replies may gain fields, so their schemas are left open.
  const open = ({ jsonSchema }: { jsonSchema: Json }): void => {
    if (io === "output" && jsonSchema.additionalProperties === false) delete jsonSchema.additionalProperties;
  };
  const { $schema: _dialect, ...described } = z.toJSONSchema(schema, { io, unrepresentable: "any", override: open });
  return described;
}

function parametersOf(schema: z.ZodType | undefined, place: "path" | "query"): Json[] {
  const { properties = {}, required = [] } = schema ? schemaOf(schema, "input") : {};
  return Object.entries(properties).map(([name, property]) => {
    return { name, in: place, required: place === "path" || required.includes(name), schema: property };
  });
}

function operationOf({ summary, params, query, body, takesFiles, idempotent, status, reply, writes }: Route): Json {
  const sent = body ? { "application/json": { schema: schemaOf(body, "input") } } : takesFiles ? FILES : undefined;
  const content = {
    ...(reply && { "application/json": { schema: schemaOf(reply, "output") } }),
    ...Object.fromEntries((writes ?? []).map((type) => [type, { schema: { type: "string" } }])),
  };
  return {
    summary,
    parameters: [
      ...parametersOf(params, "path"),
      ...parametersOf(query, "query"),
      ...(idempotent ? [IDEMPOTENCY_KEY] : []),
    ],
    requestBody: sent && { content: sent },
    responses: {
      [status ?? 200]: { description: "Success", content },
      default: { $ref: "#/components/responses/Problem" },
    },
  };
}

/** The OpenAPI document, made from the same schemas that check the requests. */
export function describeApi(routes: readonly Route[], version: string): Json {
  const paths: Record<string, Json> = {};
  for (const route of routes) {
    const path = API_PREFIX + route.path.replace(/:(\w+)/g, "{$1}");
    paths[path] = { ...paths[path], [route.method]: operationOf(route) };
  }
  const problem = {
    description: "A fault",
    content: { "application/problem+json": { schema: schemaOf(Problem, "output") } },
  };
  return {
    openapi: "3.1.0",
    info: { title: "Solveyard", version },
    security: [{}, { token: [] }],
    paths,
    components: { responses: { Problem: problem }, securitySchemes: { token: { type: "http", scheme: "bearer" } } },
  };
}
