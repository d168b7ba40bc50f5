// The choice to count an "unsolvable" that nothing confirms, which comparisons, reports and history share.
import type { ReactNode } from "react";
import type { Params } from "../lib/paths.ts";
import { useUrlState } from "../lib/url-state.ts";
import { Checkbox } from "../ui/controls.tsx";

/** The choice as a parameter, for a request or a link. */
export function useTrust(): Params {
  return { trustClaims: useUrlState().pick("trustClaims", ["true"]) };
}

/** What the requests of a comparison's page share: the runs of both sides as the address names them, and the choice. */
export function useCompared(): Params {
  const url = useUrlState();
  return { base: url.get("base"), head: url.get("head"), ...useTrust() };
}

/** It shows only where it makes a difference, or has been ticked. */
export function TrustChoice({ matters }: { matters: boolean }): ReactNode {
  const url = useUrlState();
  const trusted = useTrust().trustClaims !== undefined;
  if (!matters && !trusted) return null;
  return (
    <Checkbox checked={trusted} onChange={() => url.set({ trustClaims: trusted ? null : "true" })}>
      Trust unconfirmed claims that there is no solution
    </Checkbox>
  );
}
