import { EventEmitter, once } from "node:events";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { Threads } from "./pool.ts";

const threads = new Threads(fileURLToPath(new URL("testing/unruly-thread.mjs", import.meta.url)), []);
const run = (job, host = {}, signal = new AbortController().signal) =>
  threads.use("reading", "ann", signal, host, (jobs) => jobs[job]());

test("a job fails with the error of its thread or of its host", async () => {
  await expect(run("crash")).rejects.toThrow("JSON");
  const outage = Object.assign(new Error("the database is away"), { code: "57P01" });
  await expect(run("ask", { answer: () => Promise.reject(outage) })).rejects.toBe(outage);
});

test("busy threads are ended by their signal, and the job that waited then runs", async () => {
  const [gone, reason] = [new AbortController(), new Error("the client has gone")];
  let started = 0;
  const spinning = () => ++started === 3 && gone.abort(reason);
  const busy = Array.from({ length: 5 }, () => run("spin", { spinning }, gone.signal).catch((error) => error));
  expect(await run("ask", { answer: () => started })).toBe(3);
  expect(await Promise.all(busy)).toEqual(Array(5).fill(reason));
});

test.each([
  ["reading", 4],
  ["download", 16],
])("one person's %s leaves a thread for another's", async (purpose, count) => {
  const client = new EventEmitter();
  const finished = once(client, "finish").then(() => "done");
  const held = Array.from({ length: count }, () =>
    threads.use(purpose, "ann", new AbortController().signal, {}, () => finished),
  );
  expect(await threads.use(purpose, "bob", new AbortController().signal, {}, async () => "served")).toBe("served");
  client.emit("finish");
  expect(await Promise.all(held)).toEqual(Array(count).fill("done"));
});
