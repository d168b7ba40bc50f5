// Every command, from its start to its exit, with its output in a file.
import { statSync } from "node:fs";
import { join } from "node:path";
import { type Settings, startService } from "../../test/support/command.ts";
import { timeCommand } from "../platform/rig.ts";
import { type KindName, PLAYABLE } from "./inputs.ts";
import type { Feature, Stage, Work } from "./stage.ts";

/** The status with which `verify` says that an answer is wrong, as half of these are. */
const FOUND_FAULT = 1;

export function bytesIn(paths: string[]): number {
  const sizes = paths.map((path) => statSync(path, { throwIfNoEntry: false }));
  return sizes.reduce((total, stats) => total + (stats?.isFile() ? stats.size : 0), 0);
}

async function argumentsOf(stage: Stage, line: string): Promise<string[]> {
  const args: string[] = [];
  for (const word of line.split(" ")) args.push(await stage.fill(word));
  return args;
}

type SettingsOf = (stage: Stage) => Promise<Settings>;

function command(line: string, kinds?: KindName[], settingsOf?: SettingsOf): Feature {
  return {
    name: `solveyard ${line}`,
    kinds,
    async prepare(stage): Promise<Work> {
      const [args, env] = [await argumentsOf(stage, line), await settingsOf?.(stage)];
      const output = join(stage.passing.folder(), "output");
      const tolerated = args[0] === "verify" ? FOUND_FAULT : undefined;
      return async () => {
        await timeCommand(args, output, { command: stage.command, env, tolerated });
        return bytesIn([...args, output]);
      };
    },
  };
}

function client(line: string, kinds?: KindName[]): Feature {
  return command(line, kinds, (stage) => stage.clientSettings());
}

/** Until it says that it is ready. */
function service(line: string, settingsOf?: SettingsOf): Feature {
  return {
    name: `solveyard ${line}`,
    async prepare(stage): Promise<Work> {
      const [args, env] = [await argumentsOf(stage, line), await settingsOf?.(stage)];
      stage.leavesTraces = true;
      return async () => {
        const { stdout } = await (await startService(stage.passing, args, env, stage.command)).end("SIGKILL");
        return stdout.length;
      };
    },
  };
}

const onPostgres: SettingsOf = (stage) => stage.postgresSettings();

export const LOCAL_COMMANDS: Feature[] = [
  command("check {puzzles}"),
  command("check {puzzles} --json"),
  command("solve {puzzles} --json"),
  command("verify {puzzles} --answers {answers} --json"),
  command("verify {puzzles} --answers {answers} --json --lenient"),
  command("verify {puzzles} --answers {answersCsv} --json"),
  command("compare {results} {results}"),
  command("report {results} {results}"),
  command("improve {fewPuzzles} --state-limit 10000", ["sokoban"]),
  command("analyze {fewPuzzles} --json", PLAYABLE),
  command("generate {kind} --count {few} --json", PLAYABLE),
  command("shrink {puzzles} --solvers {solvers} --solver failing", [...PLAYABLE, "sat"]),
  command("encode {puzzles} --horizon 20", ["sokoban"]),
  command("solvers"),
  service("up --no-demo --port 0 --data {newPath}"),
  service("api --port 0", onPostgres),
  service("worker", onPostgres),
  command("migrate", undefined, onPostgres),
];

export const READING_COMMANDS: Feature[] = [
  ...["jsonl", "csv", "parquet"].map((format) => client(`results {run} --format ${format}`)),
  client("results {run} --format sok", ["sokoban"]),
  client("best {collection} --json"),
  ...["runs", "collections", "bin", "usage", "users", "whoami", "audit", "webhook"].map((name) => client(name)),
  client("status {run}"),
  client("history {collection}"),
  client("prune --older-than 0d"),
  command("backup {newPath} --data {data}"),
  command("restore {backup} --data {newPath}"),
];

export const CHANGING_COMMANDS: Feature[] = [
  client("import {answers} --collection {collection} --solver model"),
  client("compare {run} {importedRun}"),
  client("report {run} {importedRun}"),
  client("experiments {experiment}"),
  client("label {run} {newName}"),
  client("baseline {run}"),
  client("rename {collection} {newName}"),
  client("log {failedRun} 1"),
  client("proof {provenRun} 1", ["sat"]),
  ...["pause", "resume", "cancel"].map((name) => client(`${name} {pausedRun}`)),
  client("retry {cancelledRun}"),
  client("delete run {cancelledRun}"),
  client("undelete run {binnedRun}"),
  client("users add {newName}"),
  client("users role {userName} viewer"),
  client("users token {userName}"),
  client("users revoke {userName}"),
  client("submit {puzzles} --fresh --wait"),
];
