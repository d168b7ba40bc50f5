import { defineConfig } from "vitest/config";
import { SkipReporter } from "./test/support/skip-reporter.ts";

export default defineConfig({
  test: {
    include: ["{apps,packages,test}/**/*.test.ts"],
    reporters: ["default", new SkipReporter()],
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
