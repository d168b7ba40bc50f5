// Deleted runs and collections, which can be restored until their time is up.
import type { Collection, Run } from "@solveyard/contracts";
import { BIN_DAYS, DAY_MS } from "@solveyard/contracts/limits";
import { ArchiveRestore, ListChecks, Trash2 } from "lucide-react";
import { type ReactNode, use } from "react";
import { getAll, remove, send } from "../api/client.ts";
import { usePaged } from "../api/paging.ts";
import { count, moment, plural, sentence } from "../lib/format.ts";
import { useUrlState } from "../lib/url-state.ts";
import { May, MeContext, may } from "../people/me.ts";
import { Owner, OwnerFilter } from "../people/owners.tsx";
import { SettingsText } from "../runs/run-summary.tsx";
import { DialogButton } from "../ui/dialog.tsx";
import { ActionButton } from "../ui/form.tsx";
import { Card, PageHeader } from "../ui/layout.tsx";
import { Empty } from "../ui/states.tsx";
import { type Column, PagedTable } from "../ui/table.tsx";
import { TickBar, type Ticks, useTicks } from "../ui/ticks.tsx";
import { collectionThing, Losses, namesOf, pathOf, runThing, type Thing } from "./deleting.tsx";

interface ActionsProps {
  things: Thing[];
  ticks: Ticks<Thing>;
  /** For a row of a list. */
  terse?: boolean;
}

function Actions({ things, ticks, terse }: ActionsProps): ReactNode {
  /** A failure stops the rest, which stay ticked. */
  async function each(change: (path: string) => Promise<unknown>, deed: (names: string) => string): Promise<string> {
    const done: Thing[] = [];
    try {
      for (const thing of things) {
        await change(pathOf(thing));
        done.push(thing);
      }
      return deed(namesOf(done));
    } catch (error) {
      const before = done.length > 0 ? `${deed(namesOf(done))} ` : "";
      throw new Error(`${before}${sentence(things[done.length].name)} failed: ${(error as Error).message}`);
    } finally {
      done.forEach(ticks.untick);
    }
  }
  const restore = (): Promise<string> =>
    each(
      (path) => send("POST", `${path}/restore`),
      (names) => `Restored ${names}.`,
    );
  const purge = (): Promise<string> =>
    each(
      (path) => remove(path, { purge: "true" }),
      (names) => `Deleted ${names} for good.`,
    );
  return (
    <>
      <ActionButton icon={ArchiveRestore} label={terse ? "Restore" : "Restore these"} act={restore} />
      <DialogButton
        icon={Trash2}
        terse={terse}
        danger
        label={`Delete ${terse ? namesOf(things) : "these"} for good`}
        title={`Delete ${namesOf(things)} for good?`}
        confirm="Delete for good"
        submit={purge}
      >
        <Losses things={things} forGood />
      </DialogButton>
    </>
  );
}

interface BinnedProps<Item> {
  title: string;
  /** The API's path of the list. */
  path: string;
  thingOf: (item: Item) => Thing;
  describe: (item: Item) => ReactNode;
  owner: string;
  ticks: Ticks<Thing>;
}

function keptUntil({ deletedAt }: Run | Collection): string | null {
  return deletedAt && moment(new Date(Date.parse(deletedAt) + BIN_DAYS * DAY_MS).toISOString());
}

function Binned<Item extends Run | Collection>(props: BinnedProps<Item>): ReactNode {
  const { title, path, thingOf, describe, owner, ticks } = props;
  const paged = usePaged<Item>(path, { deleted: "true", owner }, { list: title.toLowerCase() });
  const tick = (item: Item): ReactNode => (
    <May right={item}>{ticks.box(thingOf(item), `Select ${thingOf(item).name}`)}</May>
  );
  const name = (item: Item): ReactNode => (
    <>
      <span className="name">{"name" in item ? item.name : thingOf(item).name}</span>{" "}
      <Owner owner={item.owner} list="/bin" />
      <div className="hint">{describe(item)}</div>
      <div className="hint narrow">Kept until {keptUntil(item)}</div>
    </>
  );
  const actions = (item: Item): ReactNode => (
    <May right={item}>
      <div className="state">
        <Actions things={[thingOf(item)]} ticks={ticks} terse />
      </div>
    </May>
  );
  const columns: Column<Item>[] = [
    { name: "Select", look: "tight unnamed", cell: tick },
    { name: "Name", cell: name },
    { name: "Kept until", look: "number wide muted", cell: keptUntil },
    { name: "Actions", look: "tight unnamed", cell: actions },
  ];
  const empty = <Empty icon={Trash2} title={`No ${title.toLowerCase()}${owner && ` of ${owner}`} are in the bin`} />;
  return (
    <Card title={title} flush>
      <PagedTable label={title} paged={paged} columns={columns} rowKey={({ id }) => id} empty={empty} />
    </Card>
  );
}

function describeRun(run: Run): ReactNode {
  return (
    <>
      {run.collectionName} · <SettingsText run={run} /> · {plural(run.done, "result")}
    </>
  );
}

export function BinPage(): ReactNode {
  const owner = useUrlState().get("owner");
  const ticks = useTicks(pathOf, owner);
  const me = use(MeContext);
  async function tickAll(): Promise<string | null> {
    const filter = { deleted: "true", owner };
    const runs = (await getAll<Run>("/runs", filter)).map(runThing);
    const collections = (await getAll<Collection>("/collections", filter)).map(collectionThing);
    const things = [...runs, ...collections].filter((thing) => may(me, thing));
    ticks.set(things);
    return things.length > 0 ? null : "Nothing here is yours to restore or delete.";
  }
  const actions = (
    <>
      <OwnerFilter />
      <May right="submit">
        <ActionButton icon={ListChecks} label="Select all" act={tickAll} />
      </May>
    </>
  );
  return (
    <>
      <PageHeader title="Bin" actions={actions}>
        What is deleted can be restored whole for {BIN_DAYS} days.
      </PageHeader>
      <Binned<Run> {...{ owner, ticks }} title="Runs" path="/runs" thingOf={runThing} describe={describeRun} />
      <Binned<Collection>
        {...{ owner, ticks }}
        title="Collections"
        path="/collections"
        thingOf={collectionThing}
        describe={({ total, createdAt }) => `${plural(total, "puzzle")}, with its runs · uploaded ${moment(createdAt)}`}
      />
      <TickBar ticks={ticks} status={`${count(ticks.ticked.length)} selected`}>
        <Actions things={ticks.ticked} ticks={ticks} />
      </TickBar>
    </>
  );
}
