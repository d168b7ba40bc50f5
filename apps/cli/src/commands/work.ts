import type { Command } from "commander";

export function addWorkCommands(_program: Command): void {}
