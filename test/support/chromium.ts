import { findProgram } from "./installed-servers.ts";

const PROGRAMS = ["chromium", "chromium-browser", "google-chrome"];

export const executablePath = process.env.SOLVEYARD_CHROMIUM || PROGRAMS.map(findProgram).find(Boolean);
