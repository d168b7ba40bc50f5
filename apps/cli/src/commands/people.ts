import type { Command } from "commander";

export function addPeopleCommands(_program: Command): void {}
