// The dialogs that delete runs and collections. Each names what it deletes, and what goes with that.
import type { Collection, Deletion, Run } from "@solveyard/contracts";
import { BIN_DAYS } from "@solveyard/contracts/limits";
import { useQuery } from "@tanstack/react-query";
import { Trash2 } from "lucide-react";
import { type ReactNode, use } from "react";
import { useLocation } from "wouter";
import { remove, send } from "../api/client.ts";
import { collectionPhrase, experimentName, plural, runName, someOf } from "../lib/format.ts";
import { MeContext } from "../people/me.ts";
import { DialogButton } from "../ui/dialog.tsx";
import { Loaded } from "../ui/states.tsx";

/** A run or a collection. */
export interface Thing {
  what: "run" | "collection";
  id: string;
  owner: string | null;
  /** For use in a sentence. */
  name: string;
}

export function runThing(run: Pick<Run, "id" | "label" | "owner">): Thing {
  return { what: "run", id: run.id, owner: run.owner, name: runName(run) };
}

export function collectionThing(collection: Collection): Thing {
  return { what: "collection", id: collection.id, owner: collection.owner, name: collectionPhrase(collection) };
}

export function pathOf({ what, id }: Thing): string {
  return `/${what}s/${id}`;
}

export function namesOf(things: readonly Thing[]): string {
  return someOf(things.map(({ name }) => name));
}

function lossesOf({ runs, results, owners, baselines, experiments }: Deletion, me?: string | null): string[] {
  const others = owners
    .filter(({ owner }) => owner !== me)
    .map(({ owner, runs }) => `${plural(runs, "run")} of ${owner ?? "the server's admin"}`);
  const [whole, part] = [true, false].map((all) => experiments.filter((one) => one.whole === all).map(experimentName));
  return [
    runs > 0 && `${plural(results, "result")} in ${plural(runs, "run")}`,
    others.length > 0 && `Other people's work: ${someOf(others)}`,
    baselines.length > 0 &&
      `The pinned ${baselines.length > 1 ? "baselines" : "baseline"}, ${someOf(baselines.map(runName))}`,
    whole.length > 0 && `All of ${someOf(whole)}`,
    part.length > 0 && `Part of ${someOf(part)}`,
  ].filter((loss) => loss !== false);
}

/** What goes with these things, and whether it can be brought back. */
export function Losses({ things, forGood }: { things: readonly Thing[]; forGood?: boolean }): ReactNode {
  const idsOf = (kind: Thing["what"]): string[] => things.filter(({ what }) => what === kind).map(({ id }) => id);
  const request = { runIds: idsOf("run"), collectionIds: idsOf("collection") };
  const me = use(MeContext)?.name;
  const query = useQuery({
    queryKey: ["deletion", request],
    queryFn: () => send<Deletion>("POST", "/deletions/preview", request),
    gcTime: 0,
  });
  const puzzles = request.collectionIds.length > 0 ? ["The uploaded files and their puzzles"] : [];
  return (
    <>
      <Loaded query={query}>
        {(deletion) => (
          <div>
            What goes:
            <ul className="losses">
              {[...puzzles, ...lossesOf(deletion, me)].map((loss) => (
                <li key={loss}>{loss}</li>
              ))}
            </ul>
          </div>
        )}
      </Loaded>
      <p>
        {forGood ? (
          <strong>This cannot be undone.</strong>
        ) : (
          `It can all be restored from the bin for ${BIN_DAYS} days.`
        )}
      </p>
    </>
  );
}

/** `leaveFor` is the view to show afterwards. */
export function DeleteButton({ thing, leaveFor }: { thing: Thing; leaveFor: string }): ReactNode {
  const [, navigate] = useLocation();
  async function moveToBin(): Promise<string> {
    await remove(pathOf(thing));
    navigate(leaveFor, { replace: true });
    return `Moved ${thing.name} to the bin.`;
  }
  return (
    <DialogButton
      icon={Trash2}
      terse
      danger
      label={`Delete ${thing.what}`}
      title={`Delete ${thing.name}?`}
      confirm="Delete"
      submit={moveToBin}
    >
      <Losses things={[thing]} />
    </DialogButton>
  );
}
