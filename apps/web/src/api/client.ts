// Requests to the HTTP API, and the errors that they end in.
import type { Problem } from "@solveyard/contracts";
import { type Params, withParams } from "../lib/paths.ts";

const NO_ANSWER = 0;
const UNAUTHORISED = 401;

/** A failed request, with a message that is fit to show. */
class ApiError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** Whether the same request may succeed later. */
export function isPassing(error: unknown): boolean {
  return error instanceof ApiError && (error.status === NO_ANSWER || error.status >= 500);
}

export function isUnauthorised(error: unknown): boolean {
  return error instanceof ApiError && error.status === UNAUTHORISED;
}

export function apiUrl(path: string, params: Params = {}): string {
  return withParams(`/api/v1${path}`, params);
}

async function failure(response: Response): Promise<ApiError> {
  const problem: Partial<Problem> | null = await response.json().catch(() => null);
  return new ApiError(response.status, problem?.detail ?? `The server answered with status ${response.status}.`);
}

async function request(url: string, init: RequestInit): Promise<Response> {
  // With this header the server refuses a request without raising the browser's own password box.
  const headers = { ...init.headers, "x-requested-with": "fetch" };
  // A page opened as user:token@host cannot fetch a relative URL, which would inherit the credentials.
  const response = await fetch(new URL(url, location.origin), { ...init, headers }).catch(() => {
    throw new ApiError(NO_ANSWER, "The server does not answer. Check that Solveyard is still running.");
  });
  if (!response.ok) throw await failure(response);
  return response;
}

export async function getJson<Body>(url: string, signal?: AbortSignal): Promise<Body> {
  return (await request(url, { signal })).json();
}

export async function getText(url: string, signal?: AbortSignal): Promise<string> {
  return (await request(url, { signal })).text();
}

export async function send<Body>(
  method: "POST" | "PATCH",
  path: string,
  body: object = {},
  key?: string,
): Promise<Body> {
  const headers = { "content-type": "application/json", ...(key && { "idempotency-key": key }) };
  return (await request(apiUrl(path), { method, headers, body: JSON.stringify(body) })).json();
}

export async function postFiles<Body>(url: string, body: FormData | File): Promise<Body> {
  return (await request(url, { method: "POST", body })).json();
}

export async function remove(path: string, params: Params = {}): Promise<void> {
  await request(apiUrl(path, params), { method: "DELETE" });
}
