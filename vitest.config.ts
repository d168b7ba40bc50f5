import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import { SkipReporter } from "./test/support/skip-reporter.ts";

export default defineConfig({
  test: {
    include: ["{apps,packages,test}/**/*.test.ts"],
    reporters: ["default", new SkipReporter()],
    // Vitest would run one file at a time on two cores, and the integration tests often wait.
    maxWorkers: Math.max(2, availableParallelism() - 1),
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
