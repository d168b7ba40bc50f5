// Deleted runs and collections, which can be restored until their time is up.
import type { Collection, Run } from "@solveyard/contracts";
import { BIN_DAYS, DAY_MS } from "@solveyard/contracts/limits";
import { ArchiveRestore, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { remove, send } from "../api/client.ts";
import { usePaged } from "../api/paging.ts";
import { moment, plural, runName } from "../lib/format.ts";
import { useUrlState } from "../lib/url-state.ts";
import { May } from "../people/me.ts";
import { Owner, OwnerFilter } from "../people/owners.tsx";
import { DialogButton } from "../ui/dialog.tsx";
import { ActionButton } from "../ui/form.tsx";
import { Card, PageHeader } from "../ui/layout.tsx";
import { Empty } from "../ui/states.tsx";
import { type Column, PagedTable } from "../ui/table.tsx";

interface BinnedProps<Item> {
  title: string;
  /** The API's path of the list. */
  path: string;
  nameOf: (item: Item) => string;
  describe: (item: Item) => string;
}

function keptUntil({ deletedAt }: Run | Collection): string | null {
  return deletedAt && moment(new Date(Date.parse(deletedAt) + BIN_DAYS * DAY_MS).toISOString());
}

function Binned<Item extends Run | Collection>({ title, path, nameOf, describe }: BinnedProps<Item>): ReactNode {
  const owner = useUrlState().get("owner");
  const paged = usePaged<Item>(path, { deleted: "true", owner }, { pageName: title.toLowerCase() });
  const name = (item: Item): ReactNode => (
    <>
      <span className="name">{nameOf(item)}</span> <Owner owner={item.owner} list="/bin" />
      <div className="hint">{describe(item)}</div>
    </>
  );
  const actions = (item: Item): ReactNode => (
    <May right={item}>
      <div className="state">
        <ActionButton icon={ArchiveRestore} label="Restore" act={() => send("POST", `${path}/${item.id}/restore`)} />
        <DialogButton
          icon={Trash2}
          terse
          danger
          label={`Delete ${nameOf(item)} for good`}
          title="Delete it for good?"
          confirm="Delete for good"
          submit={() => remove(`${path}/${item.id}`, { purge: "true" })}
        >
          <p>This cannot be undone.</p>
        </DialogButton>
      </div>
    </May>
  );
  const columns: Column<Item>[] = [
    { name: "Name", cell: name },
    { name: "Kept until", look: "number wide muted", cell: keptUntil },
    { name: "Actions", look: "tight unnamed", cell: actions },
  ];
  const empty = <Empty icon={Trash2} title={`No ${title.toLowerCase()} are in the bin`} />;
  return (
    <Card title={title} flush>
      <PagedTable label={title} paged={paged} columns={columns} rowKey={({ id }) => id} empty={empty} />
    </Card>
  );
}

export function BinPage(): ReactNode {
  return (
    <>
      <PageHeader title="Bin" actions={<OwnerFilter />}>
        What is deleted can be restored whole for {BIN_DAYS} days.
      </PageHeader>
      <Binned<Run>
        title="Runs"
        path="/runs"
        nameOf={runName}
        describe={(run) => `${run.collectionName} · ${run.solver} · ${plural(run.done, "result")}`}
      />
      <Binned<Collection>
        title="Collections"
        path="/collections"
        nameOf={({ name }) => name}
        describe={({ total }) => `${plural(total, "puzzle")}, with its runs`}
      />
    </>
  );
}
