import type { Page, SolverInfo } from "@solveyard/contracts";
import { listSolvers, loadExternalSolvers } from "@solveyard/runner";
import { type Command, Option } from "commander";
import { Client } from "../client.ts";
import { jsonFlag, solversFlag } from "../flags.ts";
import { paint, plain, printJson, printLine } from "../terminal.ts";

interface SolversFlags {
  url?: string;
  solvers?: string;
  json?: boolean;
}

function describeSolver(solver: SolverInfo): string {
  const marks = solver.default ? " (default)" : solver.external ? ` (external, ${solver.version})` : "";
  const options = solver.options.map(({ name, description, choices, min, max, ...option }) => {
    const values = choices?.join("|") ?? (option.type === "boolean" ? "true|false" : `${min}..${max}`);
    return `      --option ${name}=${values}  ${description} (default: ${option.default})`;
  });
  return [`  ${paint("bold", solver.name)}${plain(`${marks}: ${solver.description}`)}`, ...options].join("\n");
}

async function solvers(flags: SolversFlags): Promise<void> {
  const listed = flags.url
    ? (await new Client(flags.url).get<Page<SolverInfo>>("/solvers")).items
    : listSolvers(flags.solvers ? loadExternalSolvers(flags.solvers) : []);
  for (const solver of listed) {
    if (solver.default && !flags.json) await printLine(`${solver.kind} (version ${solver.version})`);
    await (flags.json ? printJson(solver) : printLine(describeSolver(solver)));
  }
}

export function addSolvers(program: Command): void {
  program
    .command("solvers")
    .description("list solvers and their options")
    .addOption(new Option("--url <url>", "list a server's, and not this machine's").env("SOLVEYARD_URL"))
    .addOption(solversFlag())
    .addOption(jsonFlag())
    .action(solvers);
}
