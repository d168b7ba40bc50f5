// Shows who owns a run or a collection, and narrows a list to one owner.
import { type ReactNode, use } from "react";
import { Link } from "wouter";
import { withParams } from "../lib/paths.ts";
import { useUrlState } from "../lib/url-state.ts";
import { Segments } from "../ui/controls.tsx";
import { MeContext } from "./me.ts";

/** Leads to the owner's items in the view at `list`. */
export function Owner({ owner, list }: { owner: string | null; list: string }): ReactNode {
  if (owner === null) return null;
  return (
    <span className="hint">
      by{" "}
      <Link href={withParams(list, { owner })} className="owner">
        {owner}
      </Link>
    </span>
  );
}

/** Offers the user's own items, and those of the owner that the view's URL names. */
export function OwnerFilter(): ReactNode {
  const url = useUrlState();
  const mine = use(MeContext)?.name;
  const owners = [...new Set([mine, url.get("owner")])].filter((owner): owner is string => Boolean(owner));
  if (owners.length === 0) return null;
  return (
    <Segments
      label="Owner"
      value={url.get("owner")}
      choices={[["", "Everyone"], ...owners.map((owner): [string, string] => [owner, owner === mine ? "Mine" : owner])]}
      onChange={(owner) => url.set({ owner })}
    />
  );
}
