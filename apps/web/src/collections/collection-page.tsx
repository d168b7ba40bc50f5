// One collection, with a tab for each way of looking at it.
import type { Collection, UploadedFile } from "@solveyard/contracts";
import { FileX, Pencil, Play } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { useKind } from "../api/catalogue.tsx";
import { apiUrl, send } from "../api/client.ts";
import { usePaged } from "../api/paging.ts";
import { useCollection } from "../api/queries.ts";
import { viewOf } from "../boards/index.ts";
import { collectionThing, DeleteButton } from "../housekeeping/deleting.tsx";
import { textOf } from "../lib/form.ts";
import { bytes, count, moment, plural } from "../lib/format.ts";
import { collectionPath, withParams } from "../lib/paths.ts";
import { useUrlState } from "../lib/url-state.ts";
import { May } from "../people/me.ts";
import { Owner } from "../people/owners.tsx";
import { Field, ListSearch, Segments } from "../ui/controls.tsx";
import { DialogButton } from "../ui/dialog.tsx";
import { Card, PageHeader } from "../ui/layout.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { type Column, PagedTable } from "../ui/table.tsx";
import { BestKnown } from "./best-known.tsx";
import { FileWarnings } from "./collection-summary.tsx";
import { Entries } from "./entries.tsx";
import { History } from "./history.tsx";
import { ImportButton } from "./import.tsx";
import { LookAlikes } from "./look-alikes.tsx";

type Tab = (props: { collection: Collection }) => ReactNode;

function Puzzles({ collection }: { collection: Collection }): ReactNode {
  const url = useUrlState();
  const only = url.pick("only", ["invalid", "duplicates", "warnings"]);
  const filters = (
    <>
      <Segments
        label="Show"
        value={only ?? ""}
        choices={[
          ["", "All"],
          ["invalid", "Invalid"],
          ["duplicates", "Duplicates"],
          ["warnings", "Warnings"],
        ]}
        onChange={(value) => url.set({ only: value })}
      />
      <ListSearch label="Search titles and files" />
    </>
  );
  return (
    <>
      <LookAlikes collection={collection} />
      <Card title="Puzzles" actions={filters} flush>
        <Entries collection={collection} only={only} q={url.get("q")} />
      </Card>
    </>
  );
}

function Files({ collection }: { collection: Collection }): ReactNode {
  const path = `/collections/${collection.id}/files`;
  const download = ({ number, name }: UploadedFile): ReactNode => (
    <a href={apiUrl(`${path}/${number}`)} download className="name">
      {name}
    </a>
  );
  const columns: Column<UploadedFile>[] = [
    { name: "File", cell: download },
    { name: "Size", look: "number", cell: (file) => bytes(file.bytes) },
  ];
  return (
    <>
      <FileWarnings collection={collection} />
      <Card
        title="Files"
        hint={`Exactly as they were uploaded.${collection.encoding ? ` They were read as ${collection.encoding}.` : ""}`}
        flush
      >
        <PagedTable
          label="Files"
          paged={usePaged<UploadedFile>(path)}
          columns={columns}
          rowKey={(file) => file.number}
          empty={<Empty icon={FileX} title="No files were kept" />}
        />
      </Card>
    </>
  );
}

const TABS: { tab: string; name: string; View: Tab }[] = [
  { tab: "", name: "History", View: History },
  { tab: "gallery", name: "Gallery", View: (props) => <BestKnown {...props} gallery /> },
  { tab: "best", name: "Best known", View: BestKnown },
  { tab: "puzzles", name: "Puzzles", View: Puzzles },
  { tab: "files", name: "Files", View: Files },
];

function Header({ collection }: { collection: Collection }): ReactNode {
  const { id, name, kind, total, invalid, duplicates, notation, symbols, owner, createdAt } = collection;
  async function rename(form: FormData): Promise<string> {
    const renamed = await send<Collection>("PATCH", `/collections/${id}`, { name: textOf(form, "name") });
    return `Renamed “${name}” to “${renamed.name}”.`;
  }
  const actions = (
    <>
      <May right="submit">
        <Link href={withParams("/submit", { collection: id })} className="button">
          <Play /> New run
        </Link>
        <ImportButton collection={collection} />
      </May>
      <May right={collection}>
        <DialogButton icon={Pencil} terse label="Rename" title="Rename the collection" confirm="Save" submit={rename}>
          <Field label="Name" hint="Collections with one name and kind are versions of one suite, and share a history.">
            <input name="name" defaultValue={name} maxLength={200} required />
          </Field>
        </DialogButton>
        <DeleteButton thing={collectionThing(collection)} leaveFor="/collections" />
      </May>
    </>
  );
  const facts = [
    useKind(kind).label,
    plural(total, "puzzle"),
    duplicates > 0 && plural(duplicates, "duplicate"),
    invalid > 0 && `${count(invalid)} invalid`,
    notation && `read as ${notation}`,
    symbols && `read with ${symbols}`,
    moment(createdAt),
  ];
  return (
    <PageHeader title={name} trail={[["Collections", "/collections"]]} actions={actions}>
      <span>{facts.filter(Boolean).join(" · ")}</span>
      <Owner owner={owner} list="/collections" />
    </PageHeader>
  );
}

export function CollectionPage({ id }: { id: string }): ReactNode {
  const wanted = useUrlState().get("tab");
  const current = TABS.find(({ tab }) => tab === wanted) ?? TABS[0];
  return (
    <Loaded query={useCollection(id)} title="Collection">
      {(collection) => (
        <>
          <Header collection={collection} />
          <nav className="tabs" aria-label="Collection">
            {TABS.filter(({ tab }) => tab !== "gallery" || viewOf(collection.kind).Thumbnail).map(({ tab, name }) => (
              <Link
                key={tab}
                href={collectionPath(id, { tab })}
                aria-current={tab === current.tab ? "page" : undefined}
              >
                {name}
              </Link>
            ))}
          </nav>
          <current.View collection={collection} />
        </>
      )}
    </Loaded>
  );
}
