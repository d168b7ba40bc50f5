// Analyses one puzzle in a worker of the browser, so that it costs the server nothing and never holds up the page.
import { BUILT_IN } from "@solveyard/built-in-kinds";
import { isPlayable, labelsOf } from "@solveyard/solver/study";

const LIMITS = { timeMs: 2000, memoryBytes: 256 * 2 ** 20, states: Infinity };

self.onmessage = ({ data }: MessageEvent<{ kind: string; text: string }>): void => {
  const kind = BUILT_IN.find(data.kind);
  if (!kind || !isPlayable(kind) || !kind.measures) return;
  self.postMessage(labelsOf(kind, kind.load(data.text), { by: kind.measures[0], limits: LIMITS }));
};
