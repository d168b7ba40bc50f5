// Access to a server that has no users: by loopback alone, or by its one token.
import { once } from "node:events";
import { request } from "node:http";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { solveyard } from "../support/command.ts";
import { ONE_PUSH } from "../support/levels.ts";
import { type Platform, startPlatform } from "../support/platform.ts";
import { Scratch } from "../support/scratch.ts";

const GUARDED = ["/", "/runs/1", "/metrics", "/admin/queues", "/admin/queues/api/queues", "/api/v1/openapi.json"];
const scratch = new Scratch();
let platform: Platform;
afterAll(() => scratch.close());

/** Unlike fetch, this can send any header. */
async function statusOf(path, headers = {}, method = "GET") {
  const [response] = await once(request(platform.url + path, { headers, method }).end(), "response");
  return response.resume().statusCode;
}

test("without a token, a server that others could reach does not start", async () => {
  const { status, stderr } = await solveyard(["up", "--host", "0.0.0.0", "--port", "0", "--data", scratch.folder()]);
  expect([status, stderr]).toEqual([2, expect.stringContaining("set SOLVEYARD_TOKEN")]);
});

describe("without a token", () => {
  beforeAll(async () => {
    platform = await startPlatform(scratch);
  });

  test.each(GUARDED)("%s answers only its own origin and host", async (path) => {
    expect(await statusOf(path)).toBe(200);
    expect(await statusOf(path, { Origin: platform.url })).toBe(200);
    expect(await statusOf(path, { Host: "localhost:8080" })).toBe(200);
    expect(await statusOf(path, { Host: "localhost.example.com" })).toBe(403);
    for (const Origin of ["https://example.com", "http://127.0.0.1:1", "null"]) {
      expect(await statusOf(path, { Origin })).toBe(403);
    }
  });

  test("another site may link to a page, but not load or post", async () => {
    const from = (mode) => ({ "Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": mode });
    expect(await statusOf("/", from("navigate"))).toBe(200);
    expect(await statusOf("/api/v1/runs", from("no-cors"))).toBe(403);
    expect(await statusOf("/api/v1/runs", from("navigate"), "POST")).toBe(403);
  });
});

describe("with a token", () => {
  const basic = (password) => `Basic ${btoa(`anyone:${password}`)}`;
  beforeAll(async () => {
    platform = await startPlatform(scratch, { env: { SOLVEYARD_TOKEN: "open:sesame" } });
  });

  test.each(GUARDED)("%s needs it", async (path) => {
    const credentials = ["", "Bearer open", basic("sesame"), "Bearer open:sesame", basic("open:sesame")];
    const statuses = await Promise.all(credentials.map((Authorization) => statusOf(path, { Authorization })));
    expect(statuses).toEqual([401, 401, 401, 200, 200]);
  });

  test("the health checks do not", async () => {
    expect([await statusOf("/healthz"), await statusOf("/readyz")]).toEqual([200, 200]);
  });

  test("a password that the browser remembers does not serve another site", async () => {
    const headers = { Authorization: basic("open:sesame"), Origin: "https://example.com" };
    expect(await statusOf("/api/v1/runs", headers, "POST")).toBe(403);
  });

  test("the command sends it, and says when it is missing", async () => {
    expect((await platform.command(["submit", "-", "--wait"], { input: ONE_PUSH })).status).toBe(0);
    const { status, stderr } = await platform.command(["runs"], { env: { SOLVEYARD_TOKEN: "" } });
    expect([status, stderr]).toEqual([2, expect.stringContaining("SOLVEYARD_TOKEN")]);
  });
});
