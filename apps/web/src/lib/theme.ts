// The choice between the light and the dark theme.
import { useLayoutEffect, useState, useSyncExternalStore } from "react";

export type Theme = "light" | "dark";

const KEY = "solveyard.theme";
const DARK = "(prefers-color-scheme: dark)";

function watchSystem(changed: () => void): () => void {
  const query = matchMedia(DARK);
  query.addEventListener("change", changed);
  return () => query.removeEventListener("change", changed);
}

/** A browser that is set to keep no data throws on any use of its storage. */
function withStorage<Value>(action: (storage: Storage) => Value): Value | null {
  try {
    return action(localStorage);
  } catch {
    return null;
  }
}

/** Follows the system until the user picks the other theme, and again once they pick the system's. */
export function useTheme(): [Theme, (theme: Theme) => void] {
  const system = useSyncExternalStore(watchSystem, () => (matchMedia(DARK).matches ? "dark" : "light"));
  const [chosen, setChosen] = useState(() => withStorage((storage) => storage.getItem(KEY)));
  const theme = chosen === "light" || chosen === "dark" ? chosen : system;
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);
  function choose(next: Theme): void {
    setChosen(next === system ? null : next);
    withStorage((storage) => (next === system ? storage.removeItem(KEY) : storage.setItem(KEY, next)));
  }
  return [theme, choose];
}
