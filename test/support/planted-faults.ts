// Plants faults in a real external solver, and asks for the verdict as a user would: once through files of results, and
// once through a server. The solver is a shell script whose faults lie in a second file, which its command does not name.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Comparison, Page, Run, Verdict } from "@solveyard/contracts";
import { commitFiles } from "../../packages/runner/src/external/testing/repository.ts";
import { Api } from "./api.ts";
import { type Ending, type Settings, solveyard, startService } from "./command.ts";
import type { Scratch } from "./scratch.ts";

const PUZZLES = 16;
const FAULTY_PUZZLES = 4;
const LINES_BEFORE_CUT = 3;
const TIME_LIMIT_MS = 400;

/** The level at position n takes n pushes to the right. */
function corridor(pushes: number): string {
  const wall = "#".repeat(pushes + 4);
  return `${wall}\n#@$${" ".repeat(pushes - 1)}.#\n${wall}\n`;
}

const LEVELS = Array.from({ length: PUZZLES }, (_, at) => corridor(at + 1)).join("\n");

const SCRIPT = `pushes=$(($(head -n 1 | wc -c) - 5))
if [ $pushes -gt ${PUZZLES - FAULTY_PUZZLES} ]; then . "$(dirname "$0")/module.sh"; fi
echo "solution \${pushes}R"
`;

const MODULES = {
  sound: ":",
  endless: "while :; do :; done",
  wrong: "echo solution L; exit",
  crashing: "exit 3",
  tired: "echo tired; exit",
};

const DECLARED = {
  kind: "sokoban",
  version: "1",
  answer: { format: "text", solution: "^solution (.*)$", gaveUp: "^tired" },
};
const SOLVERS = [
  { ...DECLARED, name: "mine", command: ["sh", "./mine/solver.sh"] },
  { ...DECLARED, name: "built", command: ["sh", "./solver.sh"], source: { git: "repository" } },
  { ...DECLARED, name: "weak", command: ["echo", "tired"] },
];

export interface PlantedFault {
  fault: string;
  through: "files" | "a server";
  truth: string;
  said: string;
}

/** One way to make runs. A run is known by what `compare` takes: a file's name, or an id. */
interface Way {
  through: PlantedFault["through"];
  run(solver: string): Promise<string>;
  linesOf(run: string): Promise<string>;
  command(args: string[]): Promise<Ending>;
}

function plant(home: string, module: keyof typeof MODULES): void {
  writeFileSync(join(home, "mine/module.sh"), MODULES[module]);
}

function newHome(scratch: Scratch): string {
  const home = scratch.folder({
    "levels.xsb": LEVELS,
    "solvers.json": JSON.stringify({ solvers: SOLVERS }),
    "mine/solver.sh": SCRIPT,
    "repository/solver.sh": SCRIPT,
  });
  commitFiles(join(home, "repository"), { "module.sh": MODULES.sound });
  return home;
}

/** The faults that a comparison of two named runs must find, with the status of `--fail-on-regression`. */
async function compareFaults(home: string, way: Way): Promise<PlantedFault[]> {
  const found: PlantedFault[] = [];
  async function judge(fault: string, base: string, head: string, truth: Verdict): Promise<void> {
    const { status, stdout, stderr } = await way.command(["compare", base, head, "--json", "--fail-on-regression"]);
    const said = stdout === "" ? stderr.trim() : (JSON.parse(stdout) as Comparison).verdict;
    const trueStatus = truth === "better" ? 0 : 1;
    found.push({ fault, through: way.through, truth: `${truth}, exit ${trueStatus}`, said: `${said}, exit ${status}` });
  }
  function runWith(module: keyof typeof MODULES): Promise<string> {
    plant(home, module);
    return way.run("mine");
  }

  const sound = await runWith("sound");
  await judge("An endless loop in an imported file", sound, await runWith("endless"), "worse");
  await judge("Crashes", sound, await runWith("crashing"), "worse");
  const wrong = await runWith("wrong");
  await judge("Wrong answers", sound, wrong, "worse");
  await judge("The repair of wrong answers", wrong, await runWith("sound"), "better");

  const lines = await way.linesOf(sound);
  writeFileSync(join(home, "whole.jsonl"), lines);
  writeFileSync(join(home, "cut.jsonl"), `${lines.split("\n").slice(0, LINES_BEFORE_CUT).join("\n")}\n`);
  await judge("A file of results that was cut short", "whole.jsonl", "cut.jsonl", "incomplete");

  const [repository, onMain] = [join(home, "repository"), await way.run("built")];
  execFileSync("git", ["checkout", "--quiet", "-b", "branch"], { cwd: repository });
  commitFiles(repository, { "module.sh": MODULES.tired });
  await judge("A worse branch is checked out", onMain, await way.run("built"), "worse");
  return found;
}

/** Where nobody names the head, an experiment's other solvers must neither raise a regression nor hide one. */
async function baselineFaults(home: string, api: Api, collectionId: string): Promise<PlantedFault[]> {
  async function experiment(solvers: string[]): Promise<string[]> {
    const request = { collectionId, solvers, timeLimitMs: TIME_LIMIT_MS };
    const { runIds } = await api.send<{ runIds: string[] }>("POST", "/experiments", request);
    for (const id of runIds) await api.waitFor({ id });
    return runIds;
  }
  async function judge(fault: string, truth: string): Promise<PlantedFault> {
    const { items } = await api.get<Page<{ head: Run }>>("/regressions");
    const said = items.map(({ head }) => `a regression of ${head.solver}`).join() || "no regression";
    return { fault, through: "a server", truth, said };
  }

  plant(home, "tired");
  const [baselineRunId] = await experiment(["mine"]);
  await api.send("PATCH", `/collections/${collectionId}`, { baselineRunId });
  // The baseline's solver gains puzzles, so no chance difference of time can make it worse.
  plant(home, "sound");
  const [better] = await experiment(["mine", "weak"]);
  const raised = await judge("An experiment ends with a weaker solver", "no regression");
  await api.send("PATCH", `/collections/${collectionId}`, { baselineRunId: better });
  plant(home, "tired");
  await experiment(["mine", "bfs"]);
  return [raised, await judge("A regression is followed by a sound solver", "a regression of mine")];
}

export function faultsThroughFiles(scratch: Scratch): Promise<PlantedFault[]> {
  const home = newHome(scratch);
  const command = (args: string[]): Promise<Ending> => solveyard(args, { cwd: home });
  const files = new Map<string, string>();
  return compareFaults(home, {
    through: "files",
    command,
    linesOf: async (name) => files.get(name) ?? "",
    async run(solver: string): Promise<string> {
      const flags = ["--solver", solver, "--time-limit", `${TIME_LIMIT_MS}ms`, "--jobs", "1", "--json"];
      const { stdout } = await command(["solve", "levels.xsb", "--solvers", "solvers.json", ...flags]);
      const name = `${files.size}.jsonl`;
      files.set(name, stdout);
      writeFileSync(join(home, name), stdout);
      return name;
    },
  });
}

/** `store` has the settings that lead to an empty store. */
export async function faultsThroughServer(scratch: Scratch, store: Settings): Promise<PlantedFault[]> {
  const home = newHome(scratch);
  const flags = ["--no-demo", "--port", "0", "--workers", "1", "--solvers", join(home, "solvers.json")];
  const { url } = await startService(scratch, ["up", ...flags], store);
  const api = new Api(url);
  const collection = await api.upload(LEVELS);
  const compared = await compareFaults(home, {
    through: "a server",
    command: (args) => solveyard(args, { cwd: home, env: { SOLVEYARD_URL: url } }),
    linesOf: (id) => api.text(`/runs/${id}/export?format=jsonl`),
    run: async (solver) => (await api.run(collection, { solver, timeLimitMs: TIME_LIMIT_MS })).id,
  });
  return [...compared, ...(await baselineFaults(home, api, collection.id))];
}
