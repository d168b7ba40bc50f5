import { hash, timingSafeEqual } from "node:crypto";
import { BlockList, isIP } from "node:net";
import type { Request, RequestHandler } from "express";
import { sendProblem } from "./problems.ts";

const LOOPBACK = new BlockList();
LOOPBACK.addSubnet("127.0.0.0", 8);
LOOPBACK.addAddress("::1", "ipv6");

export function isLoopback(host: string): boolean {
  const name = host.replace(/^\[(.*)\]$/, "$1").toLowerCase();
  return name === "localhost" || (isIP(name) !== 0 && LOOPBACK.check(name, isIP(name) === 4 ? "ipv4" : "ipv6"));
}

/** Compares digests, which have one length, so that the time taken shows nothing of the token. */
function matches(given: string, token: string): boolean {
  return timingSafeEqual(hash("sha256", given, "buffer"), hash("sha256", token, "buffer"));
}

/** Programs send the token as a bearer. Browsers send it as the password of Basic, with any user name. */
function credentialOf(request: Request): { bearer: boolean; secret: string } {
  const [, scheme = "", value = ""] = /^(\S+) +(.*)$/.exec(request.headers.authorization ?? "") ?? [];
  if (scheme.toLowerCase() === "bearer") return { bearer: true, secret: value };
  const pair = scheme.toLowerCase() === "basic" ? Buffer.from(value, "base64").toString() : "";
  return { bearer: false, secret: pair.slice(pair.indexOf(":") + 1) };
}

/** Following a link from elsewhere to one of our pages is no request by that other site. */
function comesFromElsewhere({ headers, method }: Request): boolean {
  const site = headers["sec-fetch-site"];
  if (site === "same-origin") return false;
  if (headers.origin !== undefined)
    return !URL.canParse(headers.origin) || new URL(headers.origin).host !== headers.host;
  return site !== undefined && site !== "none" && !(method === "GET" && headers["sec-fetch-mode"] === "navigate");
}

export function guardAccess(token: string | undefined): RequestHandler {
  return (request, response, next) => {
    const { bearer, secret } = credentialOf(request);
    if (token !== undefined && !matches(secret, token)) {
      response.set("WWW-Authenticate", ['Basic realm="Solveyard", charset="UTF-8"', "Bearer"]);
      return sendProblem(response, 401, "this server needs its SOLVEYARD_TOKEN, as a bearer token or as the password");
    }
    // A page on a name that has been pointed at 127.0.0.1 is its own origin, but still names its own host.
    if (token === undefined && !isLoopback(request.hostname ?? "")) {
      return sendProblem(response, 403, "without SOLVEYARD_TOKEN, this server answers only as localhost");
    }
    // A browser adds a remembered password to other sites' requests too, but never a bearer token.
    if (!(token !== undefined && bearer) && comesFromElsewhere(request)) {
      return sendProblem(response, 403, "requests from another origin are refused");
    }
    next();
  };
}
