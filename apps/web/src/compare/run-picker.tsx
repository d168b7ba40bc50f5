// Chooses one of all the server's runs, however old, in a dialog that searches them.
import type { Page, Run } from "@solveyard/contracts";
import { useInfiniteQuery } from "@tanstack/react-query";
import { SearchX } from "lucide-react";
import { type ReactNode, useState } from "react";
import { apiUrl, getJson } from "../api/client.ts";
import { runName } from "../lib/format.ts";
import { BaselineBadge, SettingsText } from "../runs/run-summary.tsx";
import { SearchBox } from "../ui/controls.tsx";
import { Modal } from "../ui/dialog.tsx";
import { Ago } from "../ui/layout.tsx";
import { RunBadge } from "../ui/outcome.tsx";
import { Empty, Loaded } from "../ui/states.tsx";

const RUNS_AT_ONCE = 20;

export function RunFace({ run }: { run: Run }): ReactNode {
  return (
    <span>
      <span className="row snug">
        <span className="name">{runName(run)}</span>
        <BaselineBadge run={run} />
        {run.incomplete && <RunBadge run={run} />}
      </span>
      <span className="hint">
        {run.collectionName} · <SettingsText run={run} /> · <Ago time={run.createdAt} />
      </span>
    </span>
  );
}

interface ChoicesProps {
  /** Offers only the runs of this kind. */
  kind?: string;
  onPick: (id: string) => void;
}

function Choices({ kind, onPick, close }: ChoicesProps & { close: () => void }): ReactNode {
  const [q, setQ] = useState("");
  const runs = useInfiniteQuery({
    queryKey: ["runs to pick", kind, q],
    queryFn: ({ pageParam: cursor, signal }) =>
      getJson<Page<Run>>(apiUrl("/runs", { kind, q, cursor, limit: RUNS_AT_ONCE }), signal),
    initialPageParam: null as string | null,
    getNextPageParam: (page) => page.nextCursor,
    select: ({ pages }) => pages.flatMap((page) => page.items),
  });
  const choice = (run: Run): ReactNode => (
    <li key={run.id}>
      <button
        type="button"
        className="pick"
        onClick={() => {
          close();
          onPick(run.id);
        }}
      >
        <RunFace run={run} />
      </button>
    </li>
  );
  return (
    <div className="stack snug">
      <SearchBox label="Search by label, number, solver or collection" value={q} onChange={setQ} />
      <Loaded query={runs}>
        {(found) =>
          found.length > 0 ? (
            <ul className="picks">{found.map(choice)}</ul>
          ) : (
            <Empty icon={SearchX} title="No run matches" />
          )
        }
      </Loaded>
      <div className="row end form-actions">
        {runs.hasNextPage && (
          <button type="button" className="button" onClick={() => runs.fetchNextPage()}>
            Show older runs
          </button>
        )}
        <button type="button" className="button" onClick={close}>
          Close
        </button>
      </div>
    </div>
  );
}

interface RunPickerProps extends ChoicesProps {
  title: string;
  /** The class of the button, whose content is `children`. */
  look: string;
  children: ReactNode;
}

export function RunPicker({ title, look, children, ...choices }: RunPickerProps): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" className={look} aria-haspopup="dialog" onClick={() => setOpen(true)}>
        {children}
      </button>
      {open && (
        <Modal title={title} onClose={() => setOpen(false)}>
          {(close) => <Choices {...choices} close={close} />}
        </Modal>
      )}
    </>
  );
}
