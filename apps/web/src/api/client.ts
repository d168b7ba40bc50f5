// Requests to the HTTP API, and the errors that they end in.
import type { Page, Problem } from "@solveyard/contracts";
import { type Params, withParams } from "../lib/paths.ts";

const NO_ANSWER = 0;
const UNAUTHORISED = 401;
const TOO_MANY = 429;
const LARGEST_PAGE = 1000;

/** A file, and its path from the top of what was dropped or chosen. */
export interface NamedFile {
  path: string;
  file: File;
}

/** A failed request, with a message that is fit to show. */
class ApiError extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly problem: Partial<Problem> = {},
  ) {
    super(message);
  }
}

/** Whether the same request may succeed later. */
export function isPassing(error: unknown): boolean {
  return error instanceof ApiError && ([NO_ANSWER, TOO_MANY].includes(error.status) || error.status >= 500);
}

export function isUnauthorised(error: unknown): boolean {
  return error instanceof ApiError && error.status === UNAUTHORISED;
}

/** What else the server has said of a refusal. */
export function problemOf(error: unknown): Partial<Problem> {
  return error instanceof ApiError ? error.problem : {};
}

export function apiUrl(path: string, params: Params = {}): string {
  return withParams(`/api/v1${path}`, params);
}

async function failure(response: Response): Promise<ApiError> {
  const problem: Partial<Problem> | null = await response.json().catch(() => null);
  return new ApiError(
    response.status,
    problem?.detail ?? `The server answered with status ${response.status}.`,
    problem ?? {},
  );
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

/** Every item of a list, however many pages it has. */
export async function getAll<Item>(path: string, params: Params): Promise<Item[]> {
  const all: Item[] = [];
  let cursor: string | null = null;
  do {
    const page: Page<Item> = await getJson(apiUrl(path, { ...params, cursor, limit: LARGEST_PAGE }));
    all.push(...page.items);
    cursor = page.nextCursor;
  } while (cursor !== null);
  return all;
}

/** The idempotency key of each request that may have been served, though no answer has said so. */
const unanswered = new Map<string, string>();

/** Sends a change under one key until it is answered, so that sending it again after a lost reply does nothing twice. */
async function sendOnce<Body>(url: string, init: RequestInit, content: unknown): Promise<Body> {
  const change = JSON.stringify([url, content]);
  // `crypto.randomUUID` is missing from pages that come over plain HTTP.
  const key = unanswered.get(change) ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
  unanswered.set(change, key);
  try {
    const reply = await (await request(url, { ...init, headers: { ...init.headers, "idempotency-key": key } })).json();
    unanswered.delete(change);
    return reply;
  } catch (error) {
    if (error instanceof ApiError && !isPassing(error)) unanswered.delete(change);
    throw error;
  }
}

export function send<Body>(method: "POST" | "PATCH", path: string, body: object = {}): Promise<Body> {
  const headers = { "content-type": "application/json" };
  return sendOnce(apiUrl(path), { method, headers, body: JSON.stringify(body) }, body);
}

export function postFiles<Body>(url: string, files: readonly NamedFile[]): Promise<Body> {
  const body = new FormData();
  for (const { file, path } of files) body.append("file", file, path);
  return sendOnce(
    url,
    { method: "POST", body },
    files.map(({ file, path }) => [path, file.size, file.lastModified]),
  );
}

export async function remove(path: string, params: Params = {}): Promise<void> {
  await request(apiUrl(path, params), { method: "DELETE" });
}
