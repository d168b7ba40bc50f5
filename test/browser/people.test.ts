// One server for a group: signing in, roles, owners, the bin and pruning.
import type { NewUser, Run } from "@solveyard/contracts";
import { beforeAll, describe, expect, test } from "vitest";
import { Api } from "../support/api.ts";
import { ONE_PUSH } from "../support/levels.ts";
import { button, card, drawn, hasBrowser, link, namesIn, soon, textOf, useSite } from "./browser.ts";

const TOKEN = "a-token-for-the-browser-tests";

describe.skipIf(!hasBrowser)("a shared server, in Chromium", () => {
  const site = useSite({ env: { SOLVEYARD_TOKEN: TOKEN } });
  let ann: NewUser, vic: NewUser, anns: Run, admins: Run;

  async function signIn(path, token) {
    const page = await site.open(path, { allowed: /status of 401/ });
    await page.getByLabel("Token").fill(token);
    await button(page, "Sign in").click();
    await page.getByLabel("Server and account").waitFor();
    return page;
  }

  async function fromMenu(page, name) {
    await page.getByLabel("Server and account").click();
    await page.locator(".top-bar .menu-items").getByText(name).click();
  }

  beforeAll(async () => {
    const { api, url } = site.platform;
    ann = await api.send("POST", "/users", { name: "ann", role: "member" });
    vic = await api.send("POST", "/users", { name: "vic", role: "viewer" });
    admins = await api.run(await api.upload(ONE_PUSH, "shared"), { label: "The admin's" });
    anns = await new Api(url, ann.token).run({ id: admins.collectionId }, { label: "Ann's" });
  });

  test("a wrong token is refused, a right one opens the address, and signing out closes it", async () => {
    const page = await site.open(`/runs/${anns.id}`, { allowed: /status of 401/ });
    await page.getByLabel("Token").fill("wrong");
    await button(page, "Sign in").click();
    await textOf(page.getByRole("alert")).toMatch(/token/);
    await page.getByLabel("Token").fill(ann.token);
    await button(page, "Sign in").click();
    await textOf(page.locator("h1")).toBe("Ann's");
    await fromMenu(page, "Sign out");
    await page.waitForURL("/sign-in");
    await page.goto(`/runs/${anns.id}`);
    await textOf(page.locator("h1")).toBe("Sign in");
  });

  test("each role is offered only what it may do, and lists filter by owner", async () => {
    const controls = async (page, run) => {
      await page.goto(`/runs/${run.id}`);
      await drawn(page);
      return page
        .locator(".page-header")
        .getByRole("button")
        .evaluateAll((all) => all.map((one) => one.ariaLabel));
    };
    const member = await signIn("/sign-in", ann.token);
    await namesIn(member, "Runs").toEqual(["Ann's", "The admin's"]);
    await member.getByRole("radio", { name: "Mine" }).check();
    await namesIn(member, "Runs").toEqual(["Ann's"]);
    expect(await controls(member, anns)).toEqual(["Edit the run", "Delete run"]);
    expect(await controls(member, admins)).toEqual([]);

    const viewer = await signIn("/submit", vic.token);
    await textOf(viewer.locator("h1")).toBe("Not allowed");
    expect(await controls(viewer, anns)).toEqual([]);
    expect(await link(viewer, /^(Submit|Queues)$/).count()).toBe(0);
    await link(viewer, "ann").click();
    await namesIn(viewer, "Runs").toEqual(["Ann's"]);
  });

  test("an admin adds a user and revokes them, which ends their sign-in and is on record", async () => {
    const admin = await signIn("/users", TOKEN);
    await button(admin, "Add a user").click();
    await admin.getByLabel("Name").fill("bo");
    await button(admin, "Add").click();
    const bo = await signIn("/", await card(admin, "The token of bo").locator("code").innerText());
    await button(admin, "Revoke bo").click();
    await button(admin, "Revoke").click();
    await namesIn(admin, "Users").not.toContain("bo");
    await textOf(bo.locator("h1")).toBe("Sign in");
    await fromMenu(admin, "Audit trail");
    await textOf(admin.getByRole("table", { name: "Changes" }).getByRole("row").nth(1)).toMatch(/Revoke.*bo/s);
  });

  test("old runs are pruned after a dry run, and come back from the bin whole", async () => {
    const page = await signIn("/disk", TOKEN);
    await namesIn(page, "Disk use").toEqual(["shared"]);
    await page.getByLabel("Older than").fill("0");
    await button(page, "Show what would go").click();
    // The earlier of two equal results is the best known, so its run is spared.
    await namesIn(page, "Runs to prune").toEqual(["Ann's"]);
    await button(page, "Prune these").click();
    await button(page, "Remove").click();
    await page.getByText("Removed 1 run.").waitFor();
    await fromMenu(page, "Bin");
    await button(page, "Restore").click();
    await page.getByText("No runs are in the bin").waitFor();

    await page.goto(`/runs/${anns.id}`);
    await namesIn(page, "Results").toHaveLength(1);
    await button(page, "Delete run").click();
    await button(page, "Delete").click();
    await namesIn(page, "Runs").toEqual(["The admin's"]);
    await fromMenu(page, "Bin");
    await button(page, "Delete Ann's for good").click();
    await button(page, "Delete for good").click();
    await soon(() => page.getByText("No runs are in the bin").count()).toBe(1);
  });
});
