// Every route, from the request to the last byte of its answer.
import { readFileSync } from "node:fs";
import type { KindName } from "./inputs.ts";
import type { Feature, Work } from "./stage.ts";

/** A route outside the API's prefix. */
const OUTSIDE = ["/healthz", "/readyz", "/metrics"];

/** `request` is a method, a path and perhaps a body, which is JSON or else names a file. */
function route(request: string, kinds?: KindName[]): Feature {
  return {
    name: request,
    kinds,
    async prepare(stage): Promise<Work> {
      const [method, path, ...rest] = (await stage.fill(request)).split(" ");
      const given = rest.join(" ");
      const body = given === "" ? null : given.startsWith("{") ? Buffer.from(given) : readFileSync(given);
      const api = await stage.api();
      return async () => {
        const response = await api.fetch(OUTSIDE.includes(path) ? `/../..${path}` : path, { method, body });
        if (!response.ok) throw new Error(`${request} answered ${response.status}: ${await response.text()}`);
        let bytes = body?.length ?? 0;
        for await (const chunk of response.body ?? []) bytes += chunk.length;
        return bytes;
      };
    },
  };
}

function reads(start: string, ends: string): Feature[] {
  return ends.split(/\s+/).map((end) => route(`GET ${start}${end}`));
}

function exportsAt(path: string): Feature[] {
  const tables = reads(`${path}?format=`, "jsonl csv parquet jsonl&puzzle=true");
  return [...tables, route(`GET ${path}?format=sok`, ["sokoban"])];
}

const PAIR = "?base={run}&head={importedRun}";

export const READING_ROUTES: Feature[] = [
  ...exportsAt("/runs/{run}/export"),
  ...exportsAt("/collections/{collection}/best/export"),
  ...reads("", "/runs/{run} /collections/{collection}"),
  ...reads(
    "/runs/{run}/",
    `results results?sort=cpuMs results?q=99 results?joined=true results/1/solution events joined searches savings
    score times counts`,
  ),
  ...reads(
    "/collections/{collection}/",
    `puzzles puzzles/1 puzzles/1/pictures puzzles/1/best puzzles/1/results texts?positions=1 files files/1 best shapes
    suite history`,
  ),
  ...reads(
    "/",
    `runs collections experiments best/recent regressions compare/suggestions usage solvers workers kinds openapi.json
    me users audit webhook`,
  ),
  ...reads("", OUTSIDE.join(" ")),
];

export const CHANGING_ROUTES: Feature[] = [
  route("POST /imports?collectionId={collection}&solver=model {answers}"),
  route("POST /grades {ownAnswers}"),
  ...reads("/compare", ["", "/puzzles", "/scatter", "/cactus"].map((end) => end + PAIR).join(" ")),
  route("GET /report?runs={run},{importedRun}"),
  route("GET /experiments/{experiment}"),
  route("GET /runs/{failedRun}/results/1/log"),
  route("GET /runs/{provenRun}/results/1/proof", ["sat"]),
  route('POST /runs {"collectionId":"{collection}"}'),
  route('PATCH /runs/{run} {"label":"{newName}"}'),
  ...["pause", "resume", "cancel"].map((action) => route(`POST /runs/{pausedRun}/${action}`)),
  route("POST /runs/{cancelledRun}/retry {}"),
  route("DELETE /runs/{cancelledRun}"),
  route("POST /runs/{binnedRun}/restore"),
  route('POST /experiments {"collectionId":"{collection}","solvers":["{solver}"],"seeds":2}'),
  route("POST /experiments/{experiment}/cancel"),
  route("POST /collections?name={newName} {puzzles}"),
  route('PATCH /collections/{collection} {"name":"{newName}"}'),
  route("DELETE /collections/{spareCollection}"),
  route("POST /collections/{binnedCollection}/restore"),
  route('POST /deletions/preview {"collectionIds":["{collection}"]}'),
  route('POST /prune {"olderThanDays":0}'),
  route('POST /session {"token":"{token}"}'),
  route("DELETE /session"),
  route('POST /users {"name":"{newName}","role":"member"}'),
  route('PATCH /users/{user} {"role":"viewer"}'),
  route("POST /users/{user}/token"),
  route("DELETE /users/{user}"),
];
