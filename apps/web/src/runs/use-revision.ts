// Paces how often the results of a live run are read again.
import type { Run } from "@solveyard/contracts";
import { useIsFetching } from "@tanstack/react-query";
import { useEffect, useEffectEvent, useState } from "react";
import { isActive } from "./progress.ts";

const PAUSE_MS = 1500;

/**
 * A name for how far a run has come, which makes its results be read again. It moves on only after a pause with no
 * request in flight, so a large live run is never asked for more than the server can answer.
 */
export function useRevision(run: Run): string {
  const [done, setDone] = useState(run.done);
  const due = done !== run.done;
  const idle = useIsFetching() === 0;
  const catchUp = useEffectEvent(() => setDone(run.done));
  useEffect(() => {
    if (!due || !idle) return undefined;
    const timer = setTimeout(() => catchUp(), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [due, idle]);
  return isActive(run) ? String(done) : run.state;
}
