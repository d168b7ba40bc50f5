// The `solvers` command: the solvers of this machine or of a server, with their options.
import type { Page, SolverInfo } from "@solveyard/contracts";
import { describeExternal, listSolvers, loadExternalSolvers } from "@solveyard/runner";
import { type Command, Option } from "commander";
import { Client } from "../client.ts";
import { jsonFlag, solversFlag } from "../flags.ts";
import { registry } from "../registry.ts";
import { paint, plain, printJson, printLine } from "../terminal.ts";

interface SolversFlags {
  url?: string;
  solvers?: string;
  json?: boolean;
}

function describeValues({ type, choices, min, max }: SolverInfo["options"][number]): string {
  if (choices) return choices.join("|");
  if (type === "boolean") return "true|false";
  const isBounded = (bound: number | undefined): boolean => Math.abs(bound ?? Infinity) < Number.MAX_SAFE_INTEGER;
  if (!isBounded(min) && !isBounded(max)) return type.toUpperCase();
  return `${isBounded(min) ? min : ""}..${isBounded(max) ? max : ""}`;
}

function describeSolver(solver: SolverInfo): string {
  const origin = `external, ${solver.version}${solver.takesRevision ? ", takes --revision" : ""}`;
  const marks = solver.default ? " (default)" : solver.external ? ` (${origin})` : "";
  const options = solver.options.map((option) => {
    const help = `${option.description} (default: ${option.default})`.trimStart();
    return plain(`      --option ${option.name}=${describeValues(option)}  ${help}`);
  });
  return [`  ${paint("bold", solver.name)}${plain(`${marks}: ${solver.description}`)}`, ...options].join("\n");
}

async function solvers(flags: SolversFlags): Promise<void> {
  const listed = flags.url
    ? (await new Client(flags.url).get<Page<SolverInfo>>("/solvers")).items
    : listSolvers(registry, flags.solvers ? loadExternalSolvers(registry, flags.solvers).map(describeExternal) : []);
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
