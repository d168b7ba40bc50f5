// Keeps a view's state in its address.
import { useSearchParams } from "wouter";
import type { Params } from "./paths.ts";

export interface UrlState {
  /** The empty string for a parameter that is not there. */
  get(name: string): string;
  /** The parameter if it is one of the choices. */
  pick<Choice extends string>(name: string, choices: readonly Choice[]): Choice | undefined;
  /** Changes some parameters in place, without a new step in the browser's history. A list starts again at its top. */
  set(changes: Params): void;
}

/** A view's filters and choices live in its URL, so that the URL can be shared. */
export function useUrlState(): UrlState {
  const [params, setParams] = useSearchParams();
  return {
    get: (name) => params.get(name) ?? "",
    pick: (name, choices) => choices.find((choice) => choice === params.get(name)),
    set: (changes) => {
      const next = new URLSearchParams(location.search);
      for (const [name, value] of Object.entries({ page: null, ...changes })) {
        if (value === null || value === undefined || value === "") next.delete(name);
        else next.set(name, String(value));
      }
      setParams(next, { replace: true });
    },
  };
}
