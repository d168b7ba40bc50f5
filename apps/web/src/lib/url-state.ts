// Keeps a view's state in its address.
import { useSearchParams } from "wouter";
import type { Params } from "./paths.ts";

export interface UrlState {
  /** The empty string for a parameter that is not there. */
  get(name: string): string;
  /** The parameter if it is one of the choices. */
  pick<Choice extends string>(name: string, choices: readonly Choice[]): Choice | undefined;
  /** Changes some parameters in place, without a new step in the browser's history. Every list starts again at its top. */
  set(changes: Params): void;
  /** The same, for a change that leaves the lists' items and their order as they are. Each list stays on its page. */
  adjust(changes: Params): void;
}

const PAGE = "page";

/** The parameter that holds a list's page. Where a view has several lists, all but one have a name. */
export function pageParameter(list?: string): string {
  return list ? `${PAGE}-${list}` : PAGE;
}

/** A view's filters and choices live in its URL, so that the URL can be shared. */
export function useUrlState(): UrlState {
  const [params, setParams] = useSearchParams();
  function change(changes: Params, keeps: (name: string) => boolean): void {
    const next = new URLSearchParams([...new URLSearchParams(location.search)].filter(([name]) => keeps(name)));
    for (const [name, value] of Object.entries(changes)) {
      if (value === null || value === undefined || value === "") next.delete(name);
      else next.set(name, String(value));
    }
    setParams(next, { replace: true });
  }
  return {
    get: (name) => params.get(name) ?? "",
    pick: (name, choices) => choices.find((choice) => choice === params.get(name)),
    set: (changes) => change(changes, (name) => !name.startsWith(PAGE)),
    adjust: (changes) => change(changes, () => true),
  };
}
