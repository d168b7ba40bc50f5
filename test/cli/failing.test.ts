// The command must not report success when its output is not whole, nor failure when a server is merely slow.
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { statSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { COMMAND, solveyard } from "../support/command.ts";
import { ONE_PUSH } from "../support/levels.ts";
import { Scratch } from "../support/scratch.ts";

const scratch = new Scratch();
afterAll(() => scratch.close());

function inShell(script, ...args) {
  return spawnSync("bash", ["-c", script, process.execPath, COMMAND, ...args], { encoding: "utf8" });
}

async function serve(handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  scratch.onClose(async () => void server.close());
  return `http://127.0.0.1:${server.address().port}`;
}

test("a disk that is full is an error", () => {
  const { status, stderr } = inShell('echo 8 | "$0" "$1" check - > /dev/full');
  expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining("cannot write the output") });
});

test("a disk that fills up in the middle of the last write is an error", () => {
  const output = join(scratch.folder(), "output");
  const { status, stderr } = inShell('ulimit -f 1; echo 2000 | "$0" "$1" solve - --json > "$2"', output);
  expect(statSync(output).size).toBe(1024);
  expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining("cannot write the output") });
});

test("an export that the server breaks off is an error", async () => {
  const url = await serve((request, response) => {
    if (request.url.includes("export")) response.write("{}\n", () => response.destroy());
    else response.end(JSON.stringify({ id: "1", state: "finished", counts: {} }));
  });
  const ending = await solveyard(["results", "1", "--json", "--url", url]);
  expect(ending).toMatchObject({ status: 2, stdout: "{}\n", stderr: expect.stringContaining("not whole") });
});

test("an upload waits for a server that takes more than 300 s to answer", async () => {
  // The command's timers and clock run a thousand times too fast, so the server's two seconds are half an hour to it.
  const hurry = `const { setTimeout: later } = globalThis, { now } = Date, start = now();
    globalThis.setTimeout = (work, ms, ...rest) => later(work, ms / 1000, ...rest);
    Date.now = () => start + (now() - start) * 1000;`;
  const url = await serve((request, response) => {
    const collection = { id: "1", kind: "sokoban", total: 1, invalid: 0, duplicates: 0, warnings: [] };
    const [reply, waitMs] = request.url.includes("collections") ? [collection, 2000] : [{ id: "7", counts: {} }, 0];
    request.resume().on("end", () => setTimeout(() => response.end(JSON.stringify(reply)), waitMs));
  });
  const env = { NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(hurry)}` };
  const ending = await solveyard(["submit", "-", "--json", "--url", url], { input: ONE_PUSH, env });
  expect(ending).toMatchObject({ status: 0, stdout: expect.stringContaining('"id":"7"') });
});

test.skipIf(process.platform !== "linux")("Sokoban is solved under a limit on addresses, as clusters set it", () => {
  const level = "######\n#@ $.#\n######";
  const { stdout } = inShell(
    'ulimit -v 4000000; echo "$2" | "$0" "$1" solve - --jobs 1 --json --solver optimal-pushes',
    level,
  );
  expect(JSON.parse(stdout)).toMatchObject({ status: "solved", solution: "rR" });
});
