import type { Collection, UploadedFile } from "@solveyard/contracts";
import { FileX, Pencil, Play } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { apiUrl, send } from "../api/client.ts";
import { usePaged } from "../api/paging.ts";
import { useCollection } from "../api/queries.ts";
import { kindLabel } from "../boards/index.ts";
import { bytes, count, moment, plural } from "../lib/format.ts";
import { collectionPath, withParams } from "../lib/paths.ts";
import { useUrlState } from "../lib/url-state.ts";
import { textOf } from "../submit/settings.ts";
import { Field, SearchBox, Segments } from "../ui/controls.tsx";
import { DeleteButton, DialogButton } from "../ui/dialog.tsx";
import { Card, PageHeader } from "../ui/layout.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { type Column, PagedTable } from "../ui/table.tsx";
import { BestKnown } from "./best-known.tsx";
import { FileWarnings } from "./collection-summary.tsx";
import { Entries } from "./entries.tsx";
import { History } from "./history.tsx";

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
      <SearchBox label="Search titles and files" value={url.get("q")} onChange={(q) => url.set({ q })} />
    </>
  );
  return (
    <Card title="Puzzles" actions={filters} flush>
      <Entries collection={collection} only={only} q={url.get("q")} />
    </Card>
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
      <Card title="Files" hint="Exactly as they were uploaded." flush>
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
  { tab: "best", name: "Best known", View: BestKnown },
  { tab: "puzzles", name: "Puzzles", View: Puzzles },
  { tab: "files", name: "Files", View: Files },
];

function Header({ collection }: { collection: Collection }): ReactNode {
  const { id, name, kind, total, invalid, duplicates, createdAt } = collection;
  const actions = (
    <>
      <Link href={withParams("/submit", { collection: id })} className="button">
        <Play /> New run
      </Link>
      <DialogButton
        icon={Pencil}
        terse
        label="Rename"
        title="Rename the collection"
        confirm="Save"
        submit={(form) => send("PATCH", `/collections/${id}`, { name: textOf(form, "name") })}
      >
        <Field label="Name">
          <input
            name="name"
            defaultValue={name}
            maxLength={200}
            pattern=".*\S.*"
            title="A name needs more than spaces"
            required
          />
        </Field>
      </DialogButton>
      <DeleteButton noun="collection" path={`/collections/${id}`} leaveFor="/collections">
        Its files, runs and results go with it.
      </DeleteButton>
    </>
  );
  const facts = [
    kindLabel(kind),
    plural(total, "puzzle"),
    duplicates > 0 && plural(duplicates, "duplicate"),
    invalid > 0 && `${count(invalid)} invalid`,
    moment(createdAt),
  ];
  return (
    <PageHeader title={name} trail={[["Collections", "/collections"]]} actions={actions}>
      {facts.filter(Boolean).join(" · ")}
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
            {TABS.map(({ tab, name }) => (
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
