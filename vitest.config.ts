import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import { SkipReporter } from "./test/support/skip-reporter.ts";

const common = {
  // The files that one process runs share their imports, which would otherwise cost more than most of their tests.
  isolate: false,
  testTimeout: 180_000,
  hookTimeout: 180_000,
  unstubEnvs: true,
};

/** Vitest's own loader reaches every import through a getter, which slows the solvers' inner loops. */
const loadedByNode = { execArgv: ["--import", "tsx"], experimental: { viteModuleRunner: false, nodeLoader: false } };

export default defineConfig({
  test: {
    reporters: ["default", new SkipReporter()],
    // Vitest would run one file at a time on two cores, and the integration tests often wait.
    maxWorkers: Math.max(2, availableParallelism() - 1),
    globalSetup: "test/support/shared-setup.ts",
    projects: [
      { test: { ...common, name: "unit", ...loadedByNode, include: ["{apps,packages}/**/*.test.ts"] } },
      { test: { ...common, name: "integration", include: ["test/**/*.test.ts"], exclude: ["test/browser"] } },
      { test: { ...common, name: "browser", include: ["test/browser/*.test.ts"] } },
    ],
  },
});
