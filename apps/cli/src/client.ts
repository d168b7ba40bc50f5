import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { MAX_PAGE_SIZE, type Page, Refusal, type RefusalReason } from "@solveyard/contracts";
import { note } from "./terminal.ts";

/** How long a patient client waits for a server that it has reached before. */
const PATIENCE_MS = 600_000;
const RETRY_MS = 500;
const UNAVAILABLE = [502, 503, 504];
const NEVER_REACHED = ["ECONNREFUSED", "ENOTFOUND", "EAI_AGAIN", "UND_ERR_CONNECT_TIMEOUT"];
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

async function refusalOf(response: Response): Promise<Refusal> {
  const problem = await response.json().catch(() => null);
  const message =
    problem?.detail ?? `${new URL(response.url).origin} answered ${response.status} ${response.statusText}`;
  return UNAVAILABLE.includes(response.status)
    ? new Unavailable(message)
    : new Refusal(REASONS[response.status] ?? "invalid", message);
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
    const deadline = performance.now() + PATIENCE_MS;
    for (let tries = 0; ; tries++) {
      try {
        const response = await this.request(method, route, sending, key);
        return response.status === 204
          ? (undefined as Reply)
          : await response.json().catch((error) => this.lost(error));
      } catch (error) {
        if (!(error instanceof Unavailable && this.patient && this.reached) || performance.now() > deadline)
          throw error;
        if (tries === 0) note(`${error.message}; waiting for it`);
        await sleep(RETRY_MS);
      }
    }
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

  async *download(route: string, query: Query = {}): AsyncIterable<Uint8Array> {
    const { body } = await this.request("GET", route, { query }, randomUUID());
    try {
      yield* body as unknown as AsyncIterable<Uint8Array>;
    } catch (error) {
      this.lost(error);
    }
  }

  private async request(method: string, route: string, { query = {}, body }: Sending, key: string): Promise<Response> {
    const url = new URL(`${this.base}/api/v1${route}`);
    for (const [name, value] of Object.entries(query))
      if (value !== undefined) url.searchParams.set(name, String(value));
    const token = process.env.SOLVEYARD_TOKEN;
    const headers = { "Idempotency-Key": key, ...(token && { Authorization: `Bearer ${token}` }) };
    const content =
      body instanceof FormData ? body : body && new Blob([JSON.stringify(body)], { type: "application/json" });
    // To be able to follow a redirect, fetch would keep a copy of the whole upload.
    const response = await fetch(url, { method, headers, body: content, redirect: "error", window: null }).catch(
      (error) => this.lost(error),
    );
    this.reached = true;
    if (!response.ok) throw await refusalOf(response);
    return response;
  }

  private lost(error: unknown): never {
    if (error instanceof SyntaxError) throw new Refusal("invalid", `what answers at ${this.base} is not Solveyard`);
    const { code, message } = ((error as Error).cause ?? error) as NodeJS.ErrnoException;
    if (code && !NEVER_REACHED.includes(code) && /^(E[A-Z]+|UND_\w+)$/.test(code)) this.reached = true;
    const hint = this.reached ? "" : ": start one with `solveyard up`, or give --url";
    throw new Unavailable(`no answer from the server at ${this.base} (${code ?? message})${hint}`);
  }
}
