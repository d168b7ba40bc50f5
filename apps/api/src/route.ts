import { type Caller, IdInput, Refusal } from "@solveyard/contracts";
import type { Request, Response } from "express";
import { z } from "zod";
import type { Services } from "./services.ts";

export const API_PREFIX = "/api/v1";

/** The parameters of a path with an `:id`. */
export const ById = z.object({ id: IdInput });

export interface Call<Params, Query, Body> {
  params: Params;
  query: Query;
  body: Body;
  caller: Caller;
  services: Services;
  request: Request;
  response: Response;
}

/** One route: both what serves it and what the OpenAPI document says of it. */
export interface Route<Params = unknown, Query = unknown, Body = unknown, Reply = unknown> {
  method: "get" | "post" | "patch" | "delete";
  /** Under the prefix, in Express's notation. */
  path: string;
  summary: string;
  /** Who may call it. A GET is for anybody who may read unless it says otherwise. `owns` is about the path's `:id`. */
  access?: "read" | "submit" | "admin" | { owns: "run" | "collection" | "experiment" };
  params?: z.ZodType<Params>;
  query?: z.ZodType<Query>;
  /** A JSON body. */
  body?: z.ZodType<Body>;
  /** The handler reads the body itself, as files. */
  takesFiles?: boolean;
  /** It honours an Idempotency-Key. */
  idempotent?: boolean;
  /** 200 unless given. */
  status?: number;
  /** The JSON that the handler returns. */
  reply?: z.ZodType<Reply>;
  /** The media types of a handler that writes the response itself, and returns nothing. */
  writes?: string[];
  handle(call: Call<Params, Query, Body>): Promise<Reply | undefined> | Promise<void>;
}

/** Checks a route's handler against its schemas, and lets it stand in a list with the others. */
export function route<Params, Query, Body, Reply>(definition: Route<Params, Query, Body, Reply>): Route {
  return definition as Route;
}

export function validated<T>(schema: z.ZodType<T> | undefined, value: unknown, where: string): T | undefined {
  const parsed = schema?.safeParse(value);
  if (!parsed || parsed.success) return parsed?.data;
  const faults = parsed.error.issues.map(({ path, message }) => `${path.join(".") || where}: ${message}`);
  throw new Refusal("invalid", faults.join("; "));
}

/** Forms send a field that was left blank as an empty string. */
function withoutBlanks(query: object): object {
  return Object.fromEntries(Object.entries(query).filter(([, value]) => value !== ""));
}

export async function serve(
  definition: Route,
  services: Services,
  request: Request,
  response: Response,
): Promise<void> {
  const params = validated(definition.params, request.params, "the path");
  const query = validated(definition.query, withoutBlanks(request.query), "the query");
  const body = validated(definition.body, request.body ?? {}, "the body");
  response.status(definition.status ?? 200);
  const reply = await definition.handle({
    params,
    query,
    body,
    caller: { name: null, role: "admin" },
    services,
    request,
    response,
  });
  if (reply !== undefined) response.json(reply);
  else if (!definition.writes) response.end();
}
