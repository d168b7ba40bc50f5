import { Fit, type Kind } from "./kind.ts";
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

/** The kind that fits the first stretch of text that any kind fits. Of equal fits, the earlier kind wins. */
export function detectKind(kinds: readonly Kind[], source: TextSource): Kind | null {
  for (const sample of samplesOf(source)) {
    const fits = kinds.map((kind) => kind.detect(sample));
    const best = Math.max(...fits);
    if (best > Fit.none) return kinds[fits.indexOf(best as Fit)];
  }
  return null;
}
