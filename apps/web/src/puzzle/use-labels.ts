// What `analyze` says of the puzzle on the page.
import type { Labels } from "@solveyard/solver/study";
import { useEffect, useState } from "react";
import { viewOf } from "../boards/index.ts";

/** It is undefined until the labels come, and for a kind whose board shows none. Leaving the puzzle ends the work. */
export function useLabels(kind: string, text: string): Labels | undefined {
  const [found, setFound] = useState<{ text: string; labels: Labels }>();
  useEffect(() => {
    if (!viewOf(kind).labels) return;
    const worker = new Worker(new URL("./labels-worker.ts", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<Labels>): void => {
      setFound({ text, labels: data });
      worker.terminate();
    };
    worker.postMessage({ kind, text });
    return () => worker.terminate();
  }, [kind, text]);
  return found?.text === text ? found.labels : undefined;
}
