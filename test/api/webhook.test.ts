// The webhook, against a receiver on this machine.
import { createHmac } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { afterAll, beforeAll, expect, test } from "vitest";
import { BFS, CORRIDORS, STARVED } from "../reports/fixtures.ts";
import { Api } from "../support/api.ts";
import { solveyard, startService } from "../support/command.ts";
import { ENDLESS } from "../support/levels.ts";
import { type Platform, startPlatform } from "../support/platform.ts";
import { Scratch } from "../support/scratch.ts";
import { until } from "../support/wait.ts";

const scratch = new Scratch();
const received = [];
let answer = (response) => response.end();
let platform: Platform;

beforeAll(async () => {
  const receiver = createServer(async (request, response) => {
    const body = await text(request);
    received.push({ path: request.url, headers: request.headers, body, ...JSON.parse(body) });
    answer(response);
  }).listen(0, "127.0.0.1");
  await once(receiver, "listening");
  scratch.onClose(() => receiver.close().closeAllConnections());
  const SOLVEYARD_WEBHOOK_URL = `http://127.0.0.1:${receiver.address().port}/private-path`;
  platform = await startPlatform(scratch, { env: { SOLVEYARD_WEBHOOK_URL } });
});
afterAll(() => scratch.close());

const about = (run) => received.filter(({ data }) => data.id === run.id);
const attempt = (run, number = 1) => until("the receiver is told", () => about(run)[number - 1]);

/** The specification's formula, without the library that the server uses. */
function expectSigned({ headers, body }, secret) {
  const signed = `${headers["webhook-id"]}.${headers["webhook-timestamp"]}.${body}`;
  const key = Buffer.from(secret.replace("whsec_", ""), "base64");
  expect(headers["webhook-signature"]).toBe(`v1,${createHmac("sha256", key).update(signed).digest("base64")}`);
}

test("a run's end is signed and sent, with the verdict against the baseline", async () => {
  const { api } = platform;
  const collection = await api.upload(CORRIDORS);
  const base = await api.run(collection, BFS);
  expect(await attempt(base)).toMatchObject({
    type: "run.finished",
    timestamp: base.finishedAt,
    data: { ...base, verdict: null },
  });
  await api.send("PATCH", `/collections/${collection.id}`, { baselineRunId: base.id });
  const notice = await attempt(await api.run(collection, STARVED));
  expect(notice.data).toMatchObject({ verdict: "worse", comparison: { baseRunId: base.id, lost: 1 } });
  expectSigned(notice, JSON.parse((await platform.command(["webhook", "--json"])).stdout).secret);
  expect(about(base)).toHaveLength(1);
});

test("a cancelled run is told of too, and a redirect is a failure that is not followed", async () => {
  const { api } = platform;
  answer = (response) => response.writeHead(307, { Location: "/elsewhere" }).end();
  const run = await api.start(await api.upload(ENDLESS), { ...BFS, timeLimitMs: 600_000 });
  await api.send("POST", `/runs/${run.id}/cancel`);
  expect(await attempt(run, 2)).toMatchObject({ type: "run.cancelled", path: "/private-path" });
  expect(await api.get("/webhook")).toMatchObject({ waiting: 1, lastError: "the receiver answered 307" });
  answer = (response) => response.end();
  await until("it is delivered", async () => (await api.get("/webhook")).waiting === 0);
  expect(new Set(about(run).map(({ headers }) => headers["webhook-id"])).size).toBe(1);
  expect(platform.service.stderr).not.toContain("private-path");
});

test("a notice waits while its run is in the bin, and is sent once the run is restored", async () => {
  const { api } = platform;
  const held = [];
  answer = (response) => held.push(response);
  const run = await api.run({ id: "1" }, BFS);
  await attempt(run);
  await api.send("DELETE", `/runs/${run.id}`);
  held[0].writeHead(500).end();
  // Notices go in the order in which they fall due, so a later one that is tried again comes after this one's turn.
  answer = (response) => response.writeHead(500).end();
  const later = await api.run({ id: "1" }, BFS);
  await attempt(later, 2);
  answer = (response) => response.end();
  expect(about(run)).toHaveLength(1);
  await api.send("POST", `/runs/${run.id}/restore`);
  await attempt(run, 2);
  await until("both are delivered", async () => (await api.get("/webhook")).waiting === 0);
});

test("a receiver that hangs holds up no run, and its notices outlive a restart", async () => {
  answer = () => {};
  const first = await platform.api.run({ id: "1" }, BFS);
  await attempt(first);
  const second = await platform.api.run({ id: "1" }, BFS);
  await platform.service.end("SIGTERM");
  answer = (response) => response.end();
  received.length = 0;
  const secret = `whsec_${Buffer.alloc(32, 7).toString("base64")}`;
  const env = { ...platform.env, SOLVEYARD_WEBHOOK_SECRET: secret };
  const again = await startService(scratch, ["up", "--port", "0", "--workers", "0"], env);
  for (const run of [first, second]) expectSigned(await attempt(run), secret);
  expect(received).toHaveLength(2);
  expect((await new Api(again.url).get("/webhook")).secret).toBeNull();
});

test.each([
  [{ SOLVEYARD_WEBHOOK_URL: "127.0.0.1/hook" }, "SOLVEYARD_WEBHOOK_URL must be"],
  [{ SOLVEYARD_WEBHOOK_SECRET: "not base64!" }, "SOLVEYARD_WEBHOOK_SECRET must be"],
])("%j is refused at the start", async (settings, words) => {
  const ending = await solveyard(["up", "--port", "0"], { env: { ...platform.env, ...settings } });
  expect(ending).toMatchObject({ status: 2, stderr: expect.stringContaining(words) });
});
