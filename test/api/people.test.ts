// Users and roles on a shared server: every route against every role, tokens, sign-ins and the audit trail.
import { BUILT_IN } from "@solveyard/built-in-kinds";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { routesFor } from "../../apps/api/src/routes/index.ts";
import { Api } from "../support/api.ts";
import { jsonLines, startService } from "../support/command.ts";
import { ONE_PUSH } from "../support/levels.ts";
import { type Platform, startPlatform } from "../support/platform.ts";
import { Scratch } from "../support/scratch.ts";
import { hasServers, query } from "../support/servers.ts";
import { until } from "../support/wait.ts";

const SERVER_TOKEN = "the server's own token";
const scratch = new Scratch();
let platform: Platform;
let api: Api;

beforeAll(async () => {
  // Without workers a run stays queued, and its event stream stays open.
  const env = { SOLVEYARD_TOKEN: SERVER_TOKEN, SOLVEYARD_LOG_LEVEL: "debug" };
  platform = await startPlatform(scratch, { env, flags: ["--no-demo", "--workers", "0"] });
  api = platform.api;
});
afterAll(() => scratch.close());

async function newUser(name, role = "member") {
  const user = await api.send("POST", "/users", { name, role });
  return { ...user, api: new Api(platform.url, user.token), headers: { Authorization: `Bearer ${user.token}` } };
}

async function statusOf(path, headers, method = "GET", body = undefined) {
  const response = await fetch(platform.url + path, { method, headers, body });
  await response.body?.cancel();
  return response.status;
}

const postSession = (token, headers = {}) =>
  fetch(`${platform.url}/api/v1/session`, { method: "POST", headers, body: JSON.stringify({ token }) });
const signIn = async (token) => ({ Cookie: (await postSession(token)).headers.get("set-cookie").split(";")[0] });

describe("every route against every role", () => {
  const PEOPLE = ["stranger", "viewer", "member", "owner", "admin", "operator"];
  const ALLOWED = {
    anyone: PEOPLE,
    read: PEOPLE.slice(1),
    submit: PEOPLE.slice(2),
    owner: PEOPLE.slice(3),
    admin: PEOPLE.slice(4),
  };

  /** Who may call what, stated apart from the routes. Any other GET is for all who may read. */
  const RULES = [
    [/^(post|delete) \/session$/, "anyone"],
    [/^\w+ \/(users|audit|webhook)/, "admin"],
    [/^get /, "read"],
    [/^post \/(collections|runs|imports|grades|experiments|prune|deletions\/preview|runs\/:id\/retry)$/, "submit"],
    [/^\w+ \/(runs|collections|experiments)\/:id/, "owner"],
  ];
  const ruleFor = (line) => RULES.find(([pattern]) => pattern.test(line))?.[1];
  const headersOf = { stranger: {}, operator: { Authorization: `Bearer ${SERVER_TOKEN}` } };
  let owner: Awaited<ReturnType<typeof newUser>>;

  beforeAll(async () => {
    for (const role of ["viewer", "member", "admin"]) headersOf[role] = (await newUser(role, role)).headers;
    owner = await newUser("owner");
    headersOf.owner = owner.headers;
  });

  /** Something of the owner's for the path's `:id`. A user's id is one that nobody has, so that all stay. */
  async function idFor(path) {
    if (!path.includes(":id") || path.startsWith("/users")) return "999";
    const { id } = await owner.api.upload(ONE_PUSH);
    if (path.startsWith("/runs")) return (await owner.api.start({ id })).id;
    if (path.startsWith("/collections")) return id;
    return (await owner.api.send("POST", "/experiments", { collectionId: id, solvers: ["bfs"] })).id;
  }

  /** A request that gets past the guard may still be refused for what it asks, but not with 401 or 403. */
  async function expectAdmitted(rule, method, path) {
    const seen = [];
    for (const who of PEOPLE) {
      const status = await statusOf(path, headersOf[who], method.toUpperCase());
      seen.push([who, status === 401 || status === 403 || status >= 500 ? status : "admitted"]);
    }
    const refusal = (who) => (who === "stranger" ? 401 : 403);
    expect(seen).toEqual(PEOPLE.map((who) => [who, ALLOWED[rule].includes(who) ? "admitted" : refusal(who)]));
  }

  test.each(routesFor(BUILT_IN))("$method $path", async ({ method, path, access }) => {
    if (method !== "get") expect(access, "the route must state its access").toBeDefined();
    const rule = ruleFor(`${method} ${path}`);
    expect(rule, "the route needs a rule in this test").toBeDefined();
    await expectAdmitted(rule, method, `/api/v1${path.replace(":id", await idFor(path)).replace(/:\w+/g, "1")}`);
  });

  test.each([
    ["/healthz", "anyone"],
    ["/readyz", "anyone"],
    ["/sign-in", "anyone"],
    ["/favicon.svg", "anyone"],
    ["/", "read"],
    ["/runs/1", "read"],
    ["/metrics", "read"],
    ["/api/v1/nothing", "read"],
    ["/admin/queues", "admin"],
    ["/admin/queues/api/queues", "admin"],
  ])("get %s", (path, rule) => expectAdmitted(rule, "get", path));
});

describe("ownership", () => {
  test("what a member makes is theirs, and lists filter by it", async () => {
    const ann = await newUser("Ann");
    const run = await ann.api.start(await ann.api.upload(ONE_PUSH));
    expect((await api.get("/runs?owner=Ann")).items).toMatchObject([{ id: run.id, owner: "Ann" }]);
    expect((await api.get("/collections?owner=Ann")).items).toMatchObject([{ id: run.collectionId, owner: "Ann" }]);
  });

  test("a member cannot delete others' runs along with a collection, nor change what has no owner", async () => {
    const bob = await newUser("Bob");
    const collection = await bob.api.upload(ONE_PUSH);
    const run = await api.start(collection);
    await expect(bob.api.send("POST", `/runs/${run.id}/cancel`)).rejects.toThrow("only an admin may change this run");
    await expect(bob.api.send("DELETE", `/collections/${collection.id}`)).rejects.toThrow("others have runs");
    await api.send("DELETE", `/runs/${run.id}?purge=true`);
    await bob.api.send("DELETE", `/collections/${collection.id}`);
  });
});

describe("tokens", () => {
  test("a token is shown once, and is in no list, log or row", async () => {
    const { token, api: theirs } = await newUser("Cy");
    const { Cookie } = await signIn(token);
    expect(await theirs.get("/me")).toEqual({ name: "Cy", role: "member", signedIn: false, open: false });
    const kept = [await api.text("/users"), await api.text("/audit?limit=1000"), platform.service.stderr];
    if (hasServers) {
      kept.push(
        JSON.stringify(
          await query(platform.env.DATABASE_URL, "SELECT u::text, s::text FROM solveyard_users u, sign_ins s"),
        ),
      );
    }
    for (const secret of [token, Cookie.split("=")[1], SERVER_TOKEN]) expect(kept.join()).not.toContain(secret);
  });

  test.each([
    [{ name: " ", role: "member" }, "name must not be empty"],
    [{ name: "a\u200bb", role: "member" }, "invisible"],
    [{ name: "Di", role: "root" }, "role must be one of admin, member, viewer"],
    [{ name: " Ann ", role: "admin" }, "there is a user named Ann already"],
  ])("%j is refused", (body, words) => expect(api.send("POST", "/users", body)).rejects.toThrow(words));

  test.each([
    ["revoking", "DELETE", ""],
    ["replacing the token", "POST", "/token"],
  ])("%s ends the token, its sign-ins and its streams", async (name, method, more) => {
    const user = await newUser(name);
    const cookie = await signIn(user.token);
    const events = `${platform.url}/api/v1/runs/${(await user.api.start(await user.api.upload(ONE_PUSH))).id}/events`;
    const streams = await Promise.all([user.headers, cookie].map((headers) => fetch(events, { headers })));
    const endings = Promise.allSettled(streams.map((stream) => stream.text()));
    await api.send(method, `/users/${user.id}${more}`);
    expect([await statusOf("/api/v1/me", user.headers), await statusOf("/api/v1/me", cookie)]).toEqual([401, 401]);
    expect(await endings).toMatchObject([{ status: "rejected" }, { status: "rejected" }]);
  });

  test("an admin who replaces their own token stays signed in, in that browser alone", async () => {
    const { id, token } = await newUser("Kim", "admin");
    const [here, elsewhere] = [await signIn(token), await signIn(token)];
    const replace = (headers) => fetch(`${api.url}/api/v1/users/${id}/token`, { method: "POST", headers });
    const replaced = await (await replace(here)).json();
    expect([await statusOf("/api/v1/me", here), await statusOf("/api/v1/me", elsewhere)]).toEqual([200, 401]);
    const byPassword = await replace({ Authorization: `Basic ${btoa(`:${replaced.token}`)}` });
    const Cookie = byPassword.headers.get("set-cookie").split(";")[0];
    expect([await statusOf("/api/v1/me", { Cookie }), await statusOf("/api/v1/me", here)]).toEqual([200, 401]);
  });

  test.skipIf(!hasServers)("another API process ends a revoked stream, and a changed token ends sign-ins", async () => {
    const other = await startService(scratch, ["api", "--port", "0"], { ...platform.env, SOLVEYARD_TOKEN: "changed" });
    const user = await newUser("Eve");
    const run = await user.api.start(await user.api.upload(ONE_PUSH));
    const Cookie = (await signIn(SERVER_TOKEN)).Cookie.replace(new URL(api.url).port, new URL(other.url).port);
    expect((await fetch(`${other.url}/api/v1/me`, { headers: { Cookie } })).status).toBe(401);
    const stream = await new Api(other.url, user.token).fetch(`/runs/${run.id}/events`);
    await Promise.all([expect(stream.text()).rejects.toThrow("terminated"), api.send("DELETE", `/users/${user.id}`)]);
    await other.end("SIGTERM");
  });
});

describe("signing in", () => {
  test("gives a cookie that scripts cannot read and other sites cannot use, until signing out", async () => {
    const { token } = await newUser("Flo");
    const given = (await postSession(` ${token}\n`)).headers.get("set-cookie");
    expect(given).toMatch(/; HttpOnly; SameSite=Lax$/);
    const Cookie = given.split(";")[0];
    expect(await new Api(api.url).text("/me", { headers: { Cookie } })).toContain(
      '"name":"Flo","role":"member","signedIn":true',
    );
    expect(await statusOf("/api/v1/collections", { Cookie, Origin: api.url }, "POST", ONE_PUSH)).toBe(201);
    expect(await statusOf("/api/v1/collections", { Cookie, Origin: "https://example.com" }, "POST", ONE_PUSH)).toBe(
      403,
    );
    expect((await postSession(token, { Origin: "https://example.com" })).status).toBe(403);
    expect(await statusOf("/api/v1/session", { Cookie }, "DELETE")).toBe(204);
    expect(await statusOf("/api/v1/me", { Cookie })).toBe(401);
  });

  test("behind a proxy with TLS, the cookie is for TLS only", async () => {
    const signedIn = await postSession(SERVER_TOKEN, { Origin: api.url.replace("http:", "https:") });
    expect(signedIn.headers.get("set-cookie")).toContain("; Secure");
  });

  test("the dashboard does not raise the browser's password box, but other paths do", async () => {
    const offer = async (path, headers) => (await fetch(api.url + path, { headers })).headers.get("www-authenticate");
    expect([await offer("/"), await offer("/api/v1/me", { "X-Requested-With": "fetch" })]).toEqual([
      "Bearer",
      "Bearer",
    ]);
    expect(await offer("/metrics")).toContain("Basic");
  });
});

test("the audit trail says who changed what, and leaves out reads and refusals", async () => {
  const gil = await newUser("Gil");
  const run = await gil.api.start(await gil.api.upload(ONE_PUSH, "mine.xsb"));
  await gil.api.send("PATCH", `/runs/${run.id}`, { label: "first" });
  await gil.api.get("/runs");
  await gil.api.fetch("/users", { method: "POST" });
  await api.send("DELETE", `/runs/${run.id}?purge=true`);
  await api.send("DELETE", `/users/${gil.id}`);
  expect((await api.get("/audit?user=Gil")).items).toMatchObject([
    { action: "PATCH /runs/:id", subject: "run", subjectId: run.id, details: { label: "first" } },
    { action: "POST /runs", subject: "run", subjectId: run.id },
    { action: "POST /collections", subject: "collection", subjectId: run.collectionId, details: { name: "mine.xsb" } },
  ]);
  const latest = await api.get("/audit?limit=1");
  expect(latest.items).toMatchObject([{ user: null, action: "DELETE /users/:id", details: { name: "Gil" } }]);
  expect((await api.get(`/audit?limit=1&cursor=${latest.nextCursor}`)).items[0].details).toEqual({ purge: true });
});

test("the audit trail records what happened, once, and nothing for a request that changed nothing", async () => {
  const { api: jo } = await newUser("Jo");
  const collection = await jo.upload(ONE_PUSH, "yard");
  const init = {
    method: "POST",
    body: `{"collectionId":${collection.id},"label":"Alpha"}`,
    headers: { "Idempotency-Key": "k" },
  };
  const { id } = JSON.parse(await jo.text("/runs", init));
  await jo.text("/runs", init);
  for (const action of ["pause", "pause", "resume", "cancel", "cancel", "restore"])
    await jo.send("POST", `/runs/${id}/${action}`);
  await jo.send("POST", "/prune", { olderThanDays: 0 });
  await jo.send("POST", "/prune", { olderThanDays: 0, dryRun: false, runIds: [id, 99_999] });
  const existing = async () => (await api.get("/audit?user=Jo")).items.filter((entry) => entry.subjectExists);
  expect((await existing()).map(({ subject }) => subject)).toEqual(["run", "run", "run", "run", "collection"]);
  await jo.send("DELETE", `/runs/${id}?purge=true`);
  expect(await existing()).toMatchObject([{ subject: "collection" }]);
  const { items } = await api.get("/audit?user=Jo");
  const run = `Run ${id} (Alpha)`;
  expect(items.map(({ summary }) => summary).reverse()).toEqual([
    "Uploaded the collection “yard”, with 1 puzzle",
    `Started ${run} on “yard”`,
    ...["Paused", "Resumed", "Cancelled"].map((verb) => `${verb} ${run}`),
    `Moved 1 old run to the bin: ${run}`,
    `Deleted ${run} for good`,
  ]);
  expect(items[1].details.runIds).toEqual([Number(id)]);
});

test("the command manages users", async () => {
  const run = async (...args) => (await platform.command(args)).stdout;
  const token = (await run("users", "add", "Hal", "--role", "viewer")).trim();
  await run("users", "role", "Hal", "admin");
  expect((await platform.command(["whoami"], { env: { SOLVEYARD_TOKEN: token } })).stdout).toBe("Hal, admin\n");
  const theirs = new Api(api.url, (await run("users", "token", "Hal")).trim());
  const { id } = jsonLines(await run("users", "--json")).find(({ name }) => name === "Hal");
  expect((await theirs.get("/me")).name).toBe("Hal");
  await run("users", "revoke", "Hal");
  await expect(theirs.get("/me")).rejects.toThrow("revoked");
  const actions = (await run("audit", "--subject", "user", "--id", id, "--limit", "3")).match(/[A-Z]+ \/\S+/g);
  expect(actions).toEqual(["DELETE /users/:id", "POST /users/:id/token", "PATCH /users/:id"]);
});

// This comes last, since it slows the server's own token too.
test("repeated wrong tokens are slowed down, and users are not", async () => {
  const user = await newUser("Ivy");
  const guesses = Array.from({ length: 40 }, (_, at) =>
    statusOf("/api/v1/me", { Authorization: `Bearer guess ${at}` }),
  );
  const answered = [];
  for (const guess of guesses) guess.then((status) => answered.push(status));
  await until("a guess is refused unheard", () => answered.includes(429));
  expect(await statusOf("/api/v1/me", user.headers)).toBe(200);
  await Promise.all(guesses);
  expect(answered.filter((status) => status === 429).length).toBeGreaterThan(10);
  expect((await api.get("/me")).role).toBe("admin");
});
