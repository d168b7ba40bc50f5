// Submitting puzzles, in two steps: add them, then review what was read and start solving.
import type { Collection, Entry, Page } from "@solveyard/contracts";
import { Check } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { apiUrl } from "../api/client.ts";
import { useApi, useCollection, useText } from "../api/queries.ts";
import { CollectionFigures, FileWarnings } from "../collections/collection-summary.tsx";
import { Entries } from "../collections/entries.tsx";
import { LookAlikes } from "../collections/look-alikes.tsx";
import { collectionThing, DeleteButton } from "../housekeeping/deleting.tsx";
import { plural } from "../lib/format.ts";
import { collectionPath } from "../lib/paths.ts";
import { useUrlState } from "../lib/url-state.ts";
import { May } from "../people/me.ts";
import { Card, PageHeader } from "../ui/layout.tsx";
import { both, Loaded, Notice } from "../ui/states.tsx";
import { MendLink } from "./pasted.tsx";
import { StartForm } from "./start-form.tsx";
import { UploadForm } from "./upload-form.tsx";

const ROWS_SHOWN = 10;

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

function Warnings({ collection }: { collection: Collection }): ReactNode {
  const first = useApi<Page<Entry>>(apiUrl(`/collections/${collection.id}/puzzles`, { only: "warnings", limit: 1 }));
  if (first.isPending || first.data?.items.length === 0) return null;
  return (
    <Card
      title="Puzzles with warnings"
      hint="They are solved as they were read."
      actions={<MendLink collectionId={collection.id} />}
      flush
    >
      <Entries collection={collection} only="warnings" size={ROWS_SHOWN} list="warned" />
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
      <May right={collection}>
        <DeleteButton thing={collectionThing(collection)} leaveFor="/submit" />
      </May>
    </>
  );
  return (
    <>
      <Card title={name} actions={actions} flush>
        <CollectionFigures collection={collection} />
      </Card>
      <FileWarnings collection={collection} />
      {invalid === total && <Notice tone="warning">No puzzle here is valid. Mend the lines below first.</Notice>}
      {invalid > 0 && (
        <Card
          title={plural(invalid, "invalid puzzle")}
          hint="A run reports these as invalid, and solves the rest."
          actions={<MendLink collectionId={id} />}
          flush
        >
          <Entries collection={collection} only="invalid" size={ROWS_SHOWN} />
        </Card>
      )}
      <Warnings collection={collection} />
      {invalid < total && <StartForm collection={collection} />}
      <LookAlikes collection={collection} />
    </>
  );
}

function Uploaded({ id }: { id: string }): ReactNode {
  return <Loaded query={useCollection(id)}>{(collection) => <Review collection={collection} />}</Loaded>;
}

function Editing({ id }: { id: string }): ReactNode {
  const found = useCollection(id);
  const pasted = useText(apiUrl(`/collections/${encodeURIComponent(id)}/files/1`));
  const anew = (
    <Link href="/submit" className="button">
      Start anew
    </Link>
  );
  return (
    <Loaded query={both(found, pasted)} wayOut={anew}>
      {([collection, text]) => <UploadForm earlier={{ collection, text }} />}
    </Loaded>
  );
}

export function SubmitPage(): ReactNode {
  const url = useUrlState();
  const [id, edited] = [url.get("collection"), url.get("edit")];
  return (
    <>
      <PageHeader title="Submit puzzles" actions={<Steps uploaded={id !== ""} />}>
        {id
          ? "Check what was found, then choose solvers and limits."
          : "The kind and the format are found from the content."}
      </PageHeader>
      {id && <Uploaded key={id} id={id} />}
      {!id && (edited ? <Editing key={edited} id={edited} /> : <UploadForm />)}
    </>
  );
}
