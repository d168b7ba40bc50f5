import type { Collection, Run } from "@solveyard/contracts";
import { Check, Play } from "lucide-react";
import type { ReactNode } from "react";
import { Link, useLocation } from "wouter";
import { useChange, useCollection } from "../api/queries.ts";
import { useStart } from "../api/use-start.ts";
import { CollectionFigures, FileWarnings } from "../collections/collection-summary.tsx";
import { Entries } from "../collections/entries.tsx";
import { plural } from "../lib/format.ts";
import { collectionPath, runPath } from "../lib/paths.ts";
import { useUrlState } from "../lib/url-state.ts";
import { DeleteButton } from "../ui/dialog.tsx";
import { Card, PageHeader } from "../ui/layout.tsx";
import { Failure, Loaded, Notice } from "../ui/states.tsx";
import { readNames, readSettings, readSolvers } from "./settings.ts";
import { NameFields, SettingsFields } from "./settings-fields.tsx";
import { UploadForm } from "./upload-form.tsx";

function Steps({ uploaded }: { uploaded: boolean }): ReactNode {
  return (
    <ol className="steps">
      <li aria-current={uploaded ? undefined : "step"}>
        <span>{uploaded ? <Check /> : 1}</span> Add puzzles
      </li>
      <li aria-current={uploaded ? "step" : undefined}>
        <span>2</span> Review and start
      </li>
    </ol>
  );
}

function StartForm({ collection }: { collection: Collection }): ReactNode {
  const [, navigate] = useLocation();
  const post = useStart();
  async function startRuns(form: FormData): Promise<Run[]> {
    const solvers = readSolvers(form);
    const { label, tags } = readNames(form);
    const runs: Run[] = [];
    for (const choice of solvers) {
      const named = solvers.length > 1 ? [label, choice.solver].filter(Boolean).join(" · ") : label;
      const body = { collectionId: collection.id, ...readSettings(form), ...choice, label: named, tags };
      runs.push(await post<Run>("/runs", body));
    }
    return runs;
  }
  const start = useChange(startRuns, (runs) =>
    navigate(runs.length === 1 ? runPath(runs[0].id) : collectionPath(collection.id)),
  );
  return (
    <Card title="How to solve them" hint="Each solver that you tick gets a run of its own.">
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          start.mutate(new FormData(event.currentTarget));
        }}
      >
        <SettingsFields kind={collection.kind} several />
        <NameFields />
        <Failure error={start.error} />
        <div className="row end">
          <button type="submit" className="button primary large" disabled={start.isPending}>
            <Play /> Start solving
          </button>
        </div>
      </form>
    </Card>
  );
}

function Review({ collection }: { collection: Collection }): ReactNode {
  const { id, name, invalid, total } = collection;
  const actions = (
    <>
      <Link href={collectionPath(id, { tab: "puzzles" })} className="button">
        Browse the puzzles
      </Link>
      <DeleteButton noun="collection" path={`/collections/${id}`} leaveFor="/submit">
        Its puzzles and any runs of it go too.
      </DeleteButton>
    </>
  );
  return (
    <>
      <Card title={name} actions={actions} flush>
        <CollectionFigures collection={collection} />
      </Card>
      <FileWarnings collection={collection} />
      {invalid === total && (
        <Notice tone="warning">
          No puzzle here is valid. Mend the lines below, then <Link href="/submit">submit again</Link>.
        </Notice>
      )}
      {invalid > 0 && (
        <Card
          title={plural(invalid, "invalid puzzle")}
          hint="A run reports these as invalid, and solves the rest."
          flush
        >
          <Entries collection={collection} only="invalid" size={10} />
        </Card>
      )}
      {invalid < total && <StartForm collection={collection} />}
    </>
  );
}

function Uploaded({ id }: { id: string }): ReactNode {
  return <Loaded query={useCollection(id)}>{(collection) => <Review collection={collection} />}</Loaded>;
}

export function SubmitPage(): ReactNode {
  const id = useUrlState().get("collection");
  return (
    <>
      <PageHeader title="Submit puzzles" actions={<Steps uploaded={id !== ""} />}>
        {id
          ? "Check what was found, then choose solvers and limits."
          : "The kind and the format are found from the content."}
      </PageHeader>
      {id ? <Uploaded key={id} id={id} /> : <UploadForm />}
    </>
  );
}
