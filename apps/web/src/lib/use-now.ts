// A clock for views that show how long ago or how long yet.
import { useEffect, useState } from "react";

/** The time, brought up to date at the given interval. */
export function useNow(intervalMs: number): number {
  const [, setTicks] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTicks((ticks) => ticks + 1), intervalMs);
    return () => clearInterval(timer);
  }, [intervalMs]);
  return Date.now();
}
