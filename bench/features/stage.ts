// One build with one set of inputs. Its server, and whatever a feature needs in there, is made when first asked for.
import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { hasEnded, type Page, type Run } from "@solveyard/contracts";
import { Api } from "../../test/support/api.ts";
import { type Running, type Settings, solveyard, startService } from "../../test/support/command.ts";
import { Scratch } from "../../test/support/scratch.ts";
import { startPostgres } from "../../test/support/servers.ts";
import { until } from "../../test/support/wait.ts";
import { PROCESSES } from "../platform/rig.ts";
import { type Inputs, type KindName, lazy } from "./inputs.ts";

/** What is timed. It gives the number of bytes that went in and out. */
export type Work = () => Promise<number>;

export interface Feature {
  /** What users type or call. A word in braces stands for what `Stage.fill` puts there. */
  name: string;
  /** By default, all. */
  kinds?: KindName[] | undefined;
  /** Makes what it needs, which is not timed. */
  prepare(stage: Stage): Promise<Work>;
}

/** A run that does not solve this many puzzles in one wait is taken to be stuck. */
const STRIDE = 1000;

type Thing = { id: string };

export class Stage {
  readonly scratch = new Scratch();
  /** For what lasts no longer than one feature. */
  readonly passing = new Scratch();
  readonly token = randomUUID();
  readonly command: string;
  /** Once it has been started. */
  server: Running | undefined;
  /** Whether the last feature asked for something that lasts beyond it, so that a second try would not be the same. */
  leavesTraces = false;
  private readonly data = lazy(() => this.scratch.folder());

  /** `root` is the folder of a built checkout. */
  constructor(
    readonly root: string,
    readonly inputs: Inputs,
  ) {
    this.command = join(root, "dist/solveyard.js");
  }

  private readonly started = lazy(async () => {
    const role = ["up", "--no-demo", "--port", "0", "--workers", String(PROCESSES), "--solvers", this.inputs.solvers()];
    const env = { SOLVEYARD_DATA: this.data(), SOLVEYARD_TOKEN: this.token };
    this.server = await startService(this.scratch, role, env, this.command);
    return new Api(this.server.url, this.token);
  });

  api(): Promise<Api> {
    this.leavesTraces = true;
    return this.started();
  }

  /** What a command needs to reach the server. */
  async clientSettings(): Promise<Settings> {
    return { SOLVEYARD_URL: (await this.api()).url, SOLVEYARD_TOKEN: this.token };
  }

  /** Those of a Postgres with nothing in it. */
  async postgresSettings(): Promise<Settings> {
    this.leavesTraces = true;
    return { DATABASE_URL: (await startPostgres(this.passing)).url };
  }

  /** Puts in each word's value. */
  async fill(template: string): Promise<string> {
    let filled = template;
    for (const [mark, word] of template.matchAll(/\{(\w+)\}/g)) {
      const value = await this.values[word]();
      filled = filled.replace(mark, typeof value === "object" ? value.id : String(value));
    }
    return filled;
  }

  /** Ends whatever a feature has left going, which would slow the next one. */
  async tidy(): Promise<void> {
    await this.passing.close();
    if (!this.server) return;
    const api = await this.started();
    const { items } = await api.get<Page<Run>>("/runs");
    for (const run of items) if (!hasEnded(run)) await api.send("POST", `/runs/${run.id}/cancel`);
  }

  private async upload(): Promise<Thing> {
    return (await this.api()).upload(readFileSync(this.inputs.puzzles()), randomUUID());
  }

  private readonly collection = lazy(() => this.upload());

  /** The server ranks a run's results some time after its end, and that work would fall into some feature's time. */
  private readonly run = lazy(async () => {
    const api = await this.api();
    let run = await api.start(await this.collection());
    // A large run may take longer than one wait allows, so each wait is for a sign of progress.
    while (!hasEnded(run))
      run = await api.waitFor(run, (latest) => hasEnded(latest) || latest.done > run.done + STRIDE);
    await until("the run is ranked", async () => {
      const { items } = await api.get<Page<{ run: Run }>>("/best/recent");
      return items.some((news) => news.run.id === run.id);
    });
    return run;
  });

  private readonly importedRun = lazy(async (): Promise<Thing> => {
    const [api, { collectionId }] = [await this.api(), await this.run()];
    const body = readFileSync(await this.inputs.answers());
    return JSON.parse(await api.text(`/imports?collectionId=${collectionId}&solver=model`, { method: "POST", body }));
  });

  private readonly experiment = lazy(async (): Promise<Thing> => {
    const api = await this.api();
    const { collectionId, solver } = await this.run();
    const request = { collectionId, solvers: [solver], seeds: 2, positions: `1-${this.inputs.few}` };
    const made = await api.send<Thing & { runIds: string[] }>("POST", "/experiments", request);
    for (const id of made.runIds) await api.waitFor({ id });
    return made;
  });

  private readonly backup = lazy(async () => {
    const path = join(this.scratch.folder(), "backup");
    await solveyard(["backup", path, "--data", await this.fill("{data}")], { command: this.command });
    return path;
  });

  /** A new run that is far from its end. */
  private async runAfter(action: "pause" | "cancel"): Promise<Thing> {
    const api = await this.api();
    const run = await api.start(await this.collection(), { solver: "idle" });
    return api.send("POST", `/runs/${run.id}/${action}`);
  }

  private async binned(list: string, thing: Thing): Promise<Thing> {
    await (await this.api()).send("DELETE", `/${list}/${thing.id}`);
    return thing;
  }

  private async newUser(): Promise<Thing & { name: string }> {
    return (await this.api()).send("POST", "/users", { name: randomUUID(), role: "member" });
  }

  private readonly values: Record<string, () => string | number | Promise<string | Thing>> = {
    kind: () => this.inputs.kind,
    few: () => this.inputs.few,
    fewPuzzles: () => this.inputs.fewPuzzles(),
    token: () => this.token,
    newName: () => randomUUID(),
    newPath: () => join(this.passing.folder(), "new"),
    puzzles: () => this.inputs.puzzles(),
    results: () => this.inputs.results(),
    answers: () => this.inputs.answers(),
    answersCsv: () => this.inputs.answersCsv(),
    ownAnswers: () => this.inputs.ownAnswers(),
    solvers: () => this.inputs.solvers(),
    data: () => this.api().then(this.run).then(this.data),
    backup: this.backup,
    collection: async () => (await this.run()).collectionId,
    solver: async () => (await this.run()).solver,
    run: this.run,
    importedRun: this.importedRun,
    experiment: this.experiment,
    spareCollection: () => this.upload(),
    binnedCollection: async () => this.binned("collections", await this.upload()),
    pausedRun: () => this.runAfter("pause"),
    cancelledRun: () => this.runAfter("cancel"),
    binnedRun: async () => this.binned("runs", await this.runAfter("cancel")),
    failedRun: async () => (await this.api()).run(await this.collection(), { solver: "failing", positions: "1" }),
    provenRun: async () => {
      const api = await this.api();
      return api.run(await api.upload("p cnf 1 2\n1 0\n-1 0\n"), { options: { proof: true } });
    },
    user: () => this.newUser(),
    userName: async () => (await this.newUser()).name,
  };
}
