// A route is declared once, and that declaration is served, guarded, audited and described from here and openapi.ts.

import { promisify } from "node:util";
import { IdInput } from "@solveyard/contracts";
import type { Subject } from "@solveyard/store/people";
import express, { type Request, type Response } from "express";
import { z } from "zod";
import { audit, subjectBefore } from "../access/audit.ts";
import { type Access, admit, type Visitor } from "../access/guard.ts";
import type { Services } from "../services.ts";
import { validated } from "./faults.ts";

export const API_PREFIX = "/api/v1";

/** The parameters of a path with an `:id`. */
export const ById = z.object({ id: IdInput });

export interface Call<Params, Query, Body> {
  params: Params;
  query: Query;
  body: Body;
  caller: Visitor;
  /** A handler may add to the audit trail's entry here, what the request itself does not say. */
  noted: Record<string, unknown>;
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
  /** Who may call it. A GET is for anybody who may read unless it says otherwise; any other method must say. */
  access?: Access;
  params?: z.ZodType<Params>;
  query?: z.ZodType<Query>;
  /** A JSON body. */
  body?: z.ZodType<Body>;
  /** The handler reads the body itself, as files. */
  takesFiles?: boolean;
  /** What a request has done, for the audit trail, or null if it changed nothing. Only a route that changes things has it. */
  deed?(served: { before: Subject; query: Query; body: Body; reply: Reply }): string | null;
  /** It is no GET, and yet changes nothing that the audit trail records. */
  storesNothing?: true;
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

/** Any route but a GET says who may call it, and what it does unless it stores nothing. */
type Declared = { method: "get" } | ({ access: Access } & ({ deed: unknown } | { storesNothing: true }));

/** Checks a route's handler against its schemas, and lets it stand in a list with the others. */
export function route<Params, Query, Body, Reply>(definition: Route<Params, Query, Body, Reply> & Declared): Route {
  return definition as Route;
}

export function accessOf({ method, access }: Route): Access {
  return access ?? (method === "get" ? "read" : "admin");
}

/** Forms send a field that was left blank as an empty string. */
function withoutBlanks(query: object): object {
  return Object.fromEntries(Object.entries(query).filter(([, value]) => value !== ""));
}

/** Under any content type, since `curl -d` sends that of a form. */
const readJson = promisify(express.json({ type: () => true }));

export async function serve(
  definition: Route,
  services: Services,
  request: Request,
  response: Response,
): Promise<void> {
  const caller = await admit(services, accessOf(definition), request, response);
  // The routes that honour an Idempotency-Key are those that add puzzles or runs.
  if (definition.idempotent) services.database.assertRoom();
  if (definition.body) await readJson(request, response);
  const params = validated(definition.params, request.params, "the path");
  const query = validated(definition.query, withoutBlanks(request.query), "the query");
  const body = validated(definition.body, request.body ?? {}, "the body");
  const call = { params, query, body, caller, noted: {}, services, request, response };
  response.status(definition.status ?? 200);
  const before = definition.deed && (await subjectBefore(services, definition.path, params));
  const reply = await definition.handle(call);
  if (before) {
    services.runs.changed();
    const summary = definition.deed?.({ before, query, body, reply });
    const details = [query, body, call.noted];
    if (summary) await audit(services, { route: definition, summary, caller, params, reply, details });
  }
  if (reply !== undefined) response.json(reply);
  else if (!definition.writes) response.end();
}
