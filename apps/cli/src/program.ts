// Reads the arguments, runs the command that they name, and turns a failure into a message and an exit status.
import { constants } from "node:os";
import { Refusal } from "@solveyard/contracts";
import { BuildFailure } from "@solveyard/runner";
import { Command, CommanderError } from "commander";
import { IS_SOLVE, STARTED_AHEAD } from "./head-start.ts";
import { INSTALLATION } from "./installation.ts";
import { EXIT, note, showStatus } from "./terminal.ts";

const program = new Command("solveyard")
  .description("Solve whole collections of puzzles, check every answer, and compare runs over time.")
  .version(INSTALLATION.version)
  .option("--kinds <file>", "load a kind of puzzle from a module; may be repeated (env: SOLVEYARD_KINDS)")
  .showHelpAfterError("(add --help to see how to call it)")
  .exitOverride();

// Scripts call `solve` for one puzzle at a time, so it does not wait for the code of the other commands.
if (IS_SOLVE) (await import("./commands/solve.ts")).addSolve(program);
else (await import("./commands/index.ts")).addCommands(program);

// A reader such as `head` that has seen enough is no fault.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") note(`solveyard: cannot write the output: ${error.message}`);
  process.exit(error.code === "EPIPE" ? (process.exitCode ?? EXIT.done) : EXIT.wrongCall);
});

// Leaving through `exit` lets temporary files be removed. A service replaces these with an orderly shutdown.
for (const signal of ["SIGINT", "SIGTERM"] as const) {
  process.on(signal, () => process.exit(128 + constants.signals[signal]));
}

try {
  await program.parseAsync();
} catch (error) {
  showStatus(null);
  if (error instanceof BuildFailure) for (const line of error.log.split("\n").filter(Boolean)) note(line);
  if (error instanceof Refusal || error instanceof BuildFailure) note(`solveyard: ${error.message}`);
  else if (!(error instanceof CommanderError)) console.error(error);
  if (error instanceof BuildFailure && error.ofCommit) process.exitCode = EXIT.notBuilt;
  else process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? EXIT.done : EXIT.wrongCall;
} finally {
  for (const unused of STARTED_AHEAD) unused.kill("aborted");
}
