// Tells a file's kind from its content, by asking every kind how well a sample of the text fits it.

import type { Kind } from "./kind.ts";
import { Fit } from "./reading.ts";
import type { TextSource } from "./text.ts";

const SAMPLE_LENGTH = 64 * 1024;

/** The text in stretches of bounded length, cut at line ends where there are any. */
function* samplesOf(source: TextSource): Iterable<string> {
  let pending = "";
  for (const chunk of source.chunks()) {
    pending += chunk;
    while (pending.length > SAMPLE_LENGTH) {
      const end = pending.slice(0, SAMPLE_LENGTH).lastIndexOf("\n") + 1 || SAMPLE_LENGTH;
      yield pending.slice(0, end);
      pending = pending.slice(end);
    }
  }
  yield pending;
}

/**
 * The kind that best fits the first stretch of text that any kind fits. There are several only where each is certain,
 * and so could read a puzzle from it. Of lesser fits that are equal, the earlier kind wins.
 */
export function fittingKinds(kinds: readonly Kind[], source: TextSource): Kind[] {
  for (const sample of samplesOf(source)) {
    const fits = kinds.map((kind) => kind.detect(sample));
    const best = Math.max(...fits);
    const fitting = kinds.filter((_, at) => fits[at] === best);
    if (best > Fit.none) return best === Fit.certain ? fitting : fitting.slice(0, 1);
  }
  return [];
}

/** The first of the `fittingKinds`. */
export function detectKind(kinds: readonly Kind[], source: TextSource): Kind | null {
  return fittingKinds(kinds, source)[0] ?? null;
}
