// One server for a group: signing in, roles, owners, the bin and pruning.
import type { NewUser, Run } from "@solveyard/contracts";
import { beforeAll, describe, expect, test } from "vitest";
import { Api } from "../support/api.ts";
import { ONE_PUSH } from "../support/levels.ts";
import {
  button,
  deed,
  drawn,
  hasBrowser,
  labelled,
  labelsIn,
  link,
  namesIn,
  overflowing,
  PHONE,
  slowDoubleClick,
  soon,
  textOf,
  useSite,
} from "./browser.ts";

const TOKEN = "a-token-for-the-browser-tests";

describe.skipIf(!hasBrowser)("a shared server, in Chromium", () => {
  const site = useSite({ env: { SOLVEYARD_TOKEN: TOKEN } });
  let ann: NewUser, vic: NewUser, anns: Run, admins: Run;

  async function signIn(path, token, visit = {}) {
    const page = await site.open(path, { allowed: /status of 40[14]/, ...visit });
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
    await textOf(page.locator("h1")).toMatch(labelled("Ann's"));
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
    await labelsIn(member, "Runs").toEqual(["Ann's", "The admin's"]);
    await member.getByRole("radio", { name: "Mine" }).check();
    await labelsIn(member, "Runs").toEqual(["Ann's"]);
    expect(await controls(member, anns)).toEqual(["Edit the run", "Delete run"]);
    expect(await controls(member, admins)).toEqual([]);

    const viewer = await signIn("/submit", vic.token);
    await textOf(viewer.locator("h1")).toBe("Not allowed");
    expect(await controls(viewer, anns)).toEqual([]);
    expect(await link(viewer, /^(Submit|Queues)$/).count()).toBe(0);
    await link(viewer, "ann").click();
    await labelsIn(viewer, "Runs").toEqual(["Ann's"]);
  });

  test("a user sees that they are promoted and revoked, can read their own new token, and all is on record", async () => {
    const admin = await signIn("/users", TOKEN, PHONE);
    await button(admin, "Add a user").click();
    await admin.getByLabel("Name").fill("bo");
    await button(admin, "Add").click();
    const tokenOn = (page) => page.getByRole("dialog", { name: "The token of bo" }).locator("code");
    const bo = await signIn("/users", await tokenOn(admin).innerText());
    await button(admin, "Close").click();
    await button(admin, "Revoke bo").waitFor();
    expect(await overflowing(admin)).toEqual([]);
    const topOf = async (name) => (await button(admin, name).boundingBox()).y;
    expect(await topOf("Revoke bo")).toBe(await topOf("Change the role of bo"));
    await button(admin, "Change the role of bo").click();
    await admin.getByRole("combobox").selectOption("admin");
    await button(admin, "Save").click();
    await bo.getByText("changed your role from member to admin").waitFor();

    await button(bo, "Replace the token of bo").click();
    await button(bo, "Replace the token").click();
    const token = await tokenOn(bo).innerText();
    expect((await bo.request.get("/api/v1/me")).status()).toBe(200);
    expect((await new Api(site.platform.url, token).get("/me")).name).toBe("bo");

    await button(admin, "Revoke bo").click();
    await button(admin, "Revoke").click();
    await deed(admin).toBe("Revoked bo.");
    await bo.getByText("an admin has revoked your access").waitFor();
    await fromMenu(admin, "Audit trail");
    await namesIn(admin, "Changes").toEqual(
      expect.arrayContaining([
        "Revoked bo",
        "Replaced the token of bo",
        "Gave bo the role admin",
        "Added the member bo",
      ]),
    );
    await link(admin, `Open run ${anns.id}`).waitFor();
  });

  test("a prune removes what its form says, and a link to a run in the bin brings it back", async () => {
    const again = await new Api(site.platform.url, ann.token).run({ id: anns.collectionId }, { label: "Again" });
    const page = await signIn("/disk", TOKEN);
    const dialog = page.getByRole("dialog");
    await namesIn(page, "Disk use").toEqual(["shared"]);
    await page.getByLabel("Older than").fill("0");
    await button(page, "Show what would go").click();
    // The earlier of an owner's two equal results is their best, so its run is spared.
    await labelsIn(page, "Runs to prune").toEqual(["Again"]);
    await page.getByLabel("Older than").fill("365");
    await soon(() => button(page, "Prune these").count()).toBe(0);
    await page.getByLabel("Older than").fill("0");
    await button(page, "Prune these").click();
    await page.getByLabel("Skip the bin").check();
    await textOf(dialog).toMatch(/deleted for good.*1 run of ann.*cannot be undone/s);
    await page.getByLabel("Skip the bin").uncheck();
    await textOf(dialog).toMatch(/go to the bin.*restored/s);
    await button(page, "Remove").click();
    await deed(page).toBe("Moved 1 run to the bin.");

    await page.goto(`/runs/${again.id}`);
    await page.getByText(`Run ${again.id} (Again) is in the bin`).waitFor();
    await button(page, `Restore run ${again.id}`).click();
    await namesIn(page, "Results").toHaveLength(1);
    await button(page, "Delete run").click();
    await button(page, "Delete").click();
    await labelsIn(page, "Runs").toEqual(["Ann's", "The admin's"]);
    await fromMenu(page, "Bin");
    await button(page, `Delete Run ${again.id} (Again) for good`).click();
    await button(page, "Delete for good").click();
    await page.getByText("No runs are in the bin").waitFor();
    await fromMenu(page, "Audit trail");
    await link(page, `Open run ${anns.id}`).waitFor();
    expect(await link(page, `Open run ${again.id}`).count()).toBe(0);
  });

  test("the bin restores one run at a double click and many at once, and a dialog says what a deletion takes", async () => {
    const { api, url } = site.platform;
    const hers = new Api(url, ann.token);
    const collection = await hers.upload(ONE_PUSH, "many");
    const experiment = await hers.send("POST", "/experiments", {
      collectionId: collection.id,
      seeds: 52,
      label: "Seeds",
    });
    const ids = experiment.runIds;
    await site.platform.command(["delete", "run", ...ids]);
    const binned = async () => (await api.get("/runs?deleted=true")).items.length;

    const page = await signIn("/bin", ann.token);
    await button(page, "Next").click();
    await labelsIn(page, "Runs").toHaveLength(2);
    await page.getByRole("radio", { name: "Mine" }).check();
    await labelsIn(page, "Runs").toHaveLength(50);
    await textOf(page.locator("tbody tr").first()).toContain("seed 52");
    const gone = () => namesIn(page, "Runs").not.toContain(`Run ${ids[51]} (Seeds)`);
    await slowDoubleClick(button(page, "Restore").first(), gone);
    await deed(page).toBe(`Restored Run ${ids[51]} (Seeds).`);
    await button(page, "Select all").click();
    await page.getByText("51 selected").waitFor();
    await button(page, "Restore these").click();
    await deed(page).toMatch(/^Restored Run .* and 46 more\.$/);
    expect(await binned()).toBe(0);

    await hers.send("PATCH", `/collections/${collection.id}`, { baselineRunId: ids[0] });
    await api.run(collection);
    await page.goto(`/collections/${collection.id}`);
    await button(page, "Delete collection").click();
    await textOf(page.getByRole("dialog")).toMatch(
      /^Delete the collection “many”.*in 53 runs.*1 run of the server's admin.*baseline, Run \d+ \(Seeds\).*All of Experiment 1 \(Seeds\)/s,
    );
  });
});
