// Runs git, or a declared build command, as one step of building a user's program.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { inheritedEnvironment } from "./environment.ts";
import { quoteEnd, readLog } from "./log.ts";
import { supervise } from "./supervise.ts";
import { Workspace } from "./workspace.ts";

const MAX_STEP_MINUTES = 60;
const MAX_PRINTED_BYTES = 256 * 2 ** 20;

/** What git needs to reach a private repository. The build and the program get none of it. */
const GIT_SETTINGS = /^(?:SSH_AUTH_SOCK|GIT_SSH_COMMAND|GIT_SSL_CAINFO|(?:https?|no)_proxy)$/i;

/**
 * Git refuses another user's repository, lest it run that user's code. Whoever declares a repository asks for just that.
 * The exception must stand in a global file, since the git that serves a local fetch is given no `-c` settings.
 */
const GIT_CONFIG = "[include]\npath = ~/.config/git/config\npath = ~/.gitconfig\n";
const ANY_OWNER = "[safe]\ndirectory = *\n";

export class BuildFailure extends Error {
  /** `ofCommit` says that the commit was found and cannot be built. Otherwise the repository or the revision is at fault. */
  constructor(
    message: string,
    readonly log = "",
    readonly ofCommit = false,
  ) {
    super(message);
  }

  /** The message, with the end of the log. */
  get summary(): string {
    return quoteEnd(this.message, this.log);
  }
}

export interface Step {
  cwd: string;
  signal: AbortSignal;
  /** The start of the message, if the step fails. */
  failure: string;
  ofCommit?: boolean;
}

/** Gives the step's standard output. Its environment may name a file in the step's own scratch folder. */
export async function runStep(
  { cwd, signal, failure, ofCommit }: Step,
  command: string[],
  environment: (scratch: string) => Record<string, string>,
): Promise<string> {
  const workspace = new Workspace("txt");
  try {
    workspace.prepare("");
    const ending = await supervise({
      ...{ command, cwd, signal, workspace },
      env: { ...inheritedEnvironment(), ...environment(workspace.root) },
      limits: { timeMs: Infinity, memoryBytes: Infinity, states: Infinity },
      backstopMs: MAX_STEP_MINUTES * 60_000,
      maxOutputBytes: MAX_PRINTED_BYTES,
    }).catch((error: Error) => {
      throw new BuildFailure(`${failure}: cannot run ${command[0]} (${error.message})`, "", ofCommit);
    });
    if (ending.exitCode === 0) return workspace.read("stdout");
    const late = ending.overrun === "backstop" ? `: it took more than ${MAX_STEP_MINUTES} minutes` : "";
    throw new BuildFailure(failure + late, readLog(workspace), ofCommit);
  } finally {
    workspace.remove();
  }
}

/** Gives the lines that git printed. */
export async function git(step: Step, ...args: string[]): Promise<string[]> {
  const printed = await runStep(step, ["git", ...args], (scratch) => {
    const config = join(scratch, "gitconfig");
    // Git cannot read a path with `~` where there is no home.
    writeFileSync(config, (process.env.HOME ? GIT_CONFIG : "") + ANY_OWNER);
    return { ...inheritedEnvironment(GIT_SETTINGS), GIT_TERMINAL_PROMPT: "0", GIT_CONFIG_GLOBAL: config };
  });
  return printed.split("\n").filter((line) => line !== "");
}
