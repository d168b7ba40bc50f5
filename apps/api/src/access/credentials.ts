// Where a request carries its credentials: a bearer token, a browser's password, or the cookie of a sign-in.
import basicAuth from "basic-auth";
import { parseCookie } from "cookie";
import type { CookieOptions, Request, Response } from "express";

export function bearerOf(request: Request): string | undefined {
  return /^bearer +(.+)$/i.exec(request.headers.authorization ?? "")?.[1];
}

/** The user name beside it may be anything. */
export function passwordOf(request: Request): string | undefined {
  return basicAuth(request)?.pass || undefined;
}

/** Browsers share cookies between the ports of one host, so the name keeps two servers' sign-ins apart. */
function cookieName(request: Request): string {
  return `solveyard${/:\d+$/.exec(request.headers.host ?? "")?.[0].replace(":", "-") ?? ""}`;
}

/** The server itself speaks plain HTTP, so it learns of a proxy's TLS from the page that signs in. */
function cookieOptions(request: Request): CookieOptions {
  return { httpOnly: true, sameSite: "lax", secure: request.headers.origin?.startsWith("https:") ?? false };
}

export function signInOf(request: Request): string | undefined {
  const { cookie } = request.headers;
  return cookie === undefined ? undefined : parseCookie(cookie)[cookieName(request)];
}

export function setSignIn(request: Request, response: Response, secret: string, expires: Date): void {
  response.cookie(cookieName(request), secret, { ...cookieOptions(request), expires });
}

export function clearSignIn(request: Request, response: Response): void {
  response.clearCookie(cookieName(request), cookieOptions(request));
}
