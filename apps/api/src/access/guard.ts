// Decides whether a request may go on: first who sent it, and then whether their role allows it.
import { type Caller, IdInput } from "@solveyard/contracts";
import type { Database } from "@solveyard/store";
import { type Ownable, ownerOf } from "@solveyard/store/people";
import type { Request, RequestHandler, Response } from "express";
import { Denial } from "../http/problems.ts";
import type { Services } from "../services.ts";
import { bearerOf, passwordOf, signInOf } from "./credentials.ts";

/** Who may make a request. `owns` is about the path's `:id`, and `anyone` needs no credentials at all. */
export type Access = "anyone" | "read" | "submit" | "admin" | { owns: Ownable };

export interface Visitor extends Caller {
  /** The request was recognised by its cookie. */
  signedIn: boolean;
}

/** A sign-in counts for more than a password, which a browser goes on sending once it has been given one. */
export async function identify(
  { identities }: Services,
  request: Request,
  response: Response,
): Promise<Visitor | null> {
  const [bearer, secret] = [bearerOf(request), signInOf(request)];
  const signedIn = bearer === undefined && secret ? await identities.ofSignIn(secret, response) : undefined;
  const token = bearer ?? passwordOf(request);
  const holder = signedIn ?? (token === undefined ? identities.stranger : await identities.ofToken(token, response));
  return holder ? { name: holder.name, role: holder.role, signedIn: signedIn !== undefined } : null;
}

/** A browser answers a Basic challenge with its password box, which must not cover the dashboard's own sign-in. */
function challenge(request: Request, response: Response): Denial {
  const fromPage = request.get("X-Requested-With") || request.headers.accept === "text/event-stream";
  offerSchemes(response, !fromPage);
  if (signInOf(request) && bearerOf(request) === undefined) {
    const why = "your sign-in has ended, because an admin has revoked your access or replaced your token";
    return new Denial(401, why, { signInEnded: true });
  }
  const detail = request.headers.authorization
    ? "the token is wrong, or has been revoked: check SOLVEYARD_TOKEN"
    : "this server needs a token: sign in, or send yours or its SOLVEYARD_TOKEN as a bearer token or as the password";
  return new Denial(401, detail);
}

export function offerSchemes(response: Response, password: boolean): void {
  response.set("WWW-Authenticate", password ? ['Basic realm="Solveyard", charset="UTF-8"', "Bearer"] : "Bearer");
}

/** An owner never changes, so this holds for the whole request. The store checks the rights that can change, as it uses them. */
async function demandOwner(database: Database, name: string, what: Ownable, request: Request): Promise<void> {
  const id = IdInput.parse(request.params.id);
  const owner = await ownerOf(database, what, id);
  if (owner !== name)
    throw new Denial(403, `only ${owner ? `its owner, ${owner}, or ` : ""}an admin may change this ${what}`);
}

/** The name to which a caller's deletions are confined. An admin's are not. */
export function memberOf({ name, role }: Caller): string | undefined {
  return role === "admin" ? undefined : (name ?? "");
}

/** Gives the sender of a request that may go on, and throws for any other. */
export async function admit(
  services: Services,
  access: Access,
  request: Request,
  response: Response,
): Promise<Visitor> {
  if (access === "anyone") return { name: null, role: "viewer", signedIn: false };
  const visitor = await identify(services, request, response);
  if (!visitor) throw challenge(request, response);
  const { name, role } = visitor;
  if (role === "admin" || access === "read") return visitor;
  if (access === "admin" || name === null) throw new Denial(403, `only an admin may do this, and you are a ${role}`);
  if (role === "viewer") throw new Denial(403, "a viewer may only read: ask an admin to make you a member");
  if (access !== "submit") await demandOwner(services.database, name, access.owns, request);
  return visitor;
}

/** The same check, for what is served outside the table of routes. */
export function guard(services: Services, access: Access): RequestHandler {
  return async (request, response, next) => {
    await admit(services, access, request, response);
    next();
  };
}
