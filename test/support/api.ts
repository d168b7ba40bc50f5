import { type Collection, hasEnded, type Result, type Run } from "@solveyard/contracts";
import { jsonLines } from "./command.ts";
import { until } from "./wait.ts";

/** A plain client of the HTTP API. Routes are given without their prefix. */
export class Api {
  constructor(
    readonly url: string,
    private readonly token?: string,
  ) {}

  fetch(route: string, init: RequestInit = {}): Promise<Response> {
    const headers = { ...(this.token && { Authorization: `Bearer ${this.token}` }), ...init.headers };
    return fetch(`${this.url}/api/v1${route}`, { ...init, headers });
  }

  /** The body of a successful answer. */
  async text(route: string, init?: RequestInit): Promise<string> {
    const response = await this.fetch(route, init);
    const text = await response.text();
    if (!response.ok) throw new Error(`${route} answered ${response.status}: ${text}`);
    return text;
  }

  async get<Reply>(route: string): Promise<Reply> {
    return JSON.parse(await this.text(route));
  }

  async send<Reply>(method: string, route: string, body: object = {}): Promise<Reply> {
    return JSON.parse((await this.text(route, { method, body: JSON.stringify(body) })) || "null");
  }

  async upload(body: BodyInit, name = "levels.xsb"): Promise<Collection> {
    return JSON.parse(await this.text(`/collections?name=${encodeURIComponent(name)}`, { method: "POST", body }));
  }

  start(collection: { id: string }, settings: object = {}): Promise<Run> {
    return this.send("POST", "/runs", { collectionId: collection.id, ...settings });
  }

  /** Polls a run until it is as wanted: by default, until it has ended. */
  waitFor(run: { id: string }, wanted: (run: Run) => boolean = hasEnded): Promise<Run> {
    return until(`run ${run.id} is as wanted`, async () => {
      const latest = await this.get<Run>(`/runs/${run.id}`);
      return wanted(latest) && latest;
    });
  }

  /** Starts a run and waits for its end. */
  async run(collection: { id: string }, settings: object = {}): Promise<Run> {
    return this.waitFor(await this.start(collection, settings));
  }

  async results(run: { id: string }): Promise<Result[]> {
    return jsonLines(await this.text(`/runs/${run.id}/export?format=jsonl`));
  }
}
