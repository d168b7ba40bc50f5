// The command's client of the HTTP API.
import { randomUUID } from "node:crypto";
import { type IncomingMessage, request as requestHttp } from "node:http";
import { request as requestHttps } from "node:https";
import { Readable } from "node:stream";
import { json } from "node:stream/consumers";
import { MAX_PAGE_SIZE, type Page, Problem, Refusal, type RefusalReason } from "@solveyard/contracts";
import { note } from "./terminal.ts";

/** A patient client tries a server that it has reached before twice a second, for ten minutes. */
const PATIENCE = { retries: Infinity, factor: 1, minTimeout: 500, maxRetryTime: 600_000 };

/** A quiet connection is probed after this long, so that a server that has vanished is noticed. */
const PROBE_AFTER_MS = 30_000;
const UNAVAILABLE = [502, 503, 504];
const NEVER_REACHED = ["ECONNREFUSED", "ENOTFOUND", "EAI_AGAIN", "ETIMEDOUT"];
const REASONS: Record<number, RefusalReason> = { 404: "not-found", 409: "conflict", 413: "too-large" };

export interface ClientFlags {
  url: string;
  json?: boolean;
}

export type Query = Record<string, string | number | boolean | undefined>;

interface Sending {
  query?: Query;
  /** A form goes as it is, and anything else as JSON. */
  body?: FormData | object;
}

/** The server is not there, or not ready. */
class Unavailable extends Refusal {
  constructor(message: string) {
    super("invalid", message);
  }
}

/** A path with users' text in it, which stays within its segment. */
export function path(parts: TemplateStringsArray, ...values: (string | number)[]): string {
  return String.raw(parts, ...values.map((value) => encodeURIComponent(value)));
}

async function refusalOf(response: IncomingMessage, origin: string): Promise<Refusal> {
  const { statusCode = 0, statusMessage } = response;
  const problem = Problem.safeParse(await json(response).catch(() => null));
  const message = problem.data?.detail ?? `${origin} answered ${statusCode} ${statusMessage}`;
  return UNAVAILABLE.includes(statusCode)
    ? new Unavailable(message)
    : new Refusal(REASONS[statusCode] ?? "invalid", message);
}

/** Node's `fetch` gives up on an answer after 300 s, which a large upload can take. This waits while the connection lasts. */
function exchange(
  url: URL,
  method: string,
  headers: Record<string, string>,
  body: Sending["body"],
): Promise<IncomingMessage> {
  return new Promise((resolve, reject) => {
    const request = (url.protocol === "https:" ? requestHttps : requestHttp)(url, { method, headers }, resolve);
    request.on("error", reject).on("socket", (socket) => socket.setKeepAlive(true, PROBE_AFTER_MS));
    if (body === undefined) return void request.end();
    if (Object.getPrototypeOf(body) === Object.prototype) {
      return void request.setHeader("Content-Type", "application/json").end(JSON.stringify(body));
    }
    const form = new Response(body as FormData);
    request.setHeader("Content-Type", String(form.headers.get("Content-Type")));
    Readable.from(form.body as unknown as AsyncIterable<Uint8Array>)
      .on("error", (error) => request.destroy(error))
      .pipe(request);
  });
}

export class Client {
  readonly base: string;
  private reached = false;

  /** A patient client rides out a restart. Its requests carry an Idempotency-Key, so repeating them is harmless. */
  constructor(
    url: string,
    private readonly patient = false,
  ) {
    this.base = (url.includes("://") ? url : `http://${url}`).replace(/\/+$/, "");
    if (!/^https?:/.test(this.base) || !URL.canParse(this.base))
      throw new Refusal("invalid", `"${url}" is no server's URL`);
  }

  get<Reply>(route: string, query: Query = {}): Promise<Reply> {
    return this.send("GET", route, { query });
  }

  async send<Reply>(method: string, route: string, sending: Sending = {}): Promise<Reply> {
    const key = randomUUID();
    const attempt = async (): Promise<Reply> => {
      const response = await this.request(method, route, sending, key);
      if (response.statusCode !== 204) return (await json(response).catch((error) => this.lost(error))) as Reply;
      response.resume();
      return undefined as Reply;
    };
    if (!this.patient) return attempt();
    // Most commands never retry, and start sooner without the library.
    const { default: pRetry } = await import("p-retry");
    return pRetry(attempt, {
      ...PATIENCE,
      shouldRetry: ({ error, attemptNumber }) => {
        const waits = error instanceof Unavailable && this.reached;
        if (waits && attemptNumber === 1) note(`${error.message}; waiting for it`);
        return waits;
      },
    });
  }

  /** Every item of a list. */
  async *list<Item>(route: string, query: Query = {}): AsyncIterable<Item> {
    let cursor: string | undefined;
    do {
      const page = await this.get<Page<Item>>(route, { limit: MAX_PAGE_SIZE, ...query, cursor });
      yield* page.items;
      cursor = page.nextCursor ?? undefined;
    } while (cursor);
  }

  /** Throws if the server breaks off, so that a part is never taken for the whole. */
  async *download(route: string, query: Query = {}): AsyncIterable<Uint8Array> {
    const response = await this.request("GET", route, { query }, randomUUID());
    try {
      yield* response;
    } catch {
      throw new Refusal(
        "invalid",
        `the server at ${this.base} broke off, so the output is not whole; its log says why`,
      );
    }
  }

  private async request(
    method: string,
    route: string,
    { query = {}, body }: Sending,
    key: string,
  ): Promise<IncomingMessage> {
    const url = new URL(`${this.base}/api/v1${route}`);
    for (const [name, value] of Object.entries(query))
      if (value !== undefined) url.searchParams.set(name, String(value));
    const token = process.env.SOLVEYARD_TOKEN;
    const headers = { "Idempotency-Key": key, ...(token && { Authorization: `Bearer ${token}` }) };
    const response = await exchange(url, method, headers, body).catch((error) => this.lost(error));
    this.reached = true;
    if ((response.statusCode ?? 0) >= 300) throw await refusalOf(response, url.origin);
    return response;
  }

  private lost(error: unknown): never {
    if (error instanceof SyntaxError) throw new Refusal("invalid", `what answers at ${this.base} is not Solveyard`);
    const { code, message } = ((error as Error).cause ?? error) as NodeJS.ErrnoException;
    if (code && !NEVER_REACHED.includes(code) && /^E[A-Z]+$/.test(code)) this.reached = true;
    const hint = this.reached ? "" : ": start one with `solveyard up`, or give --url";
    throw new Unavailable(`no answer from the server at ${this.base} (${code ?? message})${hint}`);
  }
}
