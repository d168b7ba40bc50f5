// Keeps pages on other sites from using a visitor's browser against this server.
import { BlockList, isIP } from "node:net";
import type { Request, RequestHandler } from "express";
import { Denial } from "../http/problems.ts";
import { bearerOf } from "./credentials.ts";

const LOOPBACK = new BlockList();
LOOPBACK.addSubnet("127.0.0.0", 8);
LOOPBACK.addAddress("::1", "ipv6");

export function isLoopback(host: string): boolean {
  const name = host.replace(/^\[(.*)\]$/, "$1").toLowerCase();
  return name === "localhost" || (isIP(name) !== 0 && LOOPBACK.check(name, isIP(name) === 4 ? "ipv4" : "ipv6"));
}

/** Following a link from elsewhere to one of our pages is no request by that other site. */
function comesFromElsewhere({ headers, method }: Request): boolean {
  const site = headers["sec-fetch-site"];
  if (site === "same-origin") return false;
  if (headers.origin !== undefined)
    return !URL.canParse(headers.origin) || new URL(headers.origin).host !== headers.host;
  return site !== undefined && site !== "none" && !(method === "GET" && headers["sec-fetch-mode"] === "navigate");
}

/** `open` says that the server has no SOLVEYARD_TOKEN. */
export function refuseOtherOrigins(open: boolean): RequestHandler {
  return (request, _response, next) => {
    // A page on a name that has been pointed at 127.0.0.1 is its own origin, but still names its own host.
    if (open && !isLoopback(request.hostname ?? "")) {
      throw new Denial(403, "without SOLVEYARD_TOKEN, this server answers only as localhost");
    }
    // A browser adds a cookie or a remembered password to other sites' requests too, but never a bearer token.
    if ((open || bearerOf(request) === undefined) && comesFromElsewhere(request)) {
      throw new Denial(403, "requests from another origin are refused");
    }
    next();
  };
}
