import type { Reporter, TestModule } from "vitest/node";

/** Names every skipped test. With SOLVEYARD_REQUIRE_ALL_TESTS set, a skip fails the run. */
export class SkipReporter implements Reporter {
  onTestRunEnd(modules: readonly TestModule[]): void {
    const skipped = modules.flatMap((module) => [...module.children.allTests("skipped")]);
    if (skipped.length === 0) return;
    console.log("Skipped. Some tests need Postgres and Redis (or Docker), Chromium, MiniSat or CaDiCaL:");
    for (const test of skipped) console.log(`  ${test.module.relativeModuleId} > ${test.fullName}`);
    if (process.env.SOLVEYARD_REQUIRE_ALL_TESTS) process.exitCode = 1;
  }
}
