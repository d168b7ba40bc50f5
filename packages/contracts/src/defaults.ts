// The settings that a run has unless it names others. The dashboard shows them, so this file imports nothing.

export const RUN_DEFAULTS = {
  timeLimitMs: 10_000,
  memoryLimitMb: 2048,
  stateLimit: null,
  seed: 1,
  repeats: 1,
  race: 1,
  threads: 1,
  revision: null,
};
