// Tick boxes in the rows of a table, and the bar that acts on the ticked rows.
import { type ReactNode, useState } from "react";

export interface Ticks<Item> {
  ticked: Item[];
  set: (items: Item[]) => void;
  untick: (item: Item) => void;
  box: (item: Item, label: string) => ReactNode;
}

/** Ticks outlast a turn of the page, but not a change of `scope`, which would hide rows that are still ticked. */
export function useTicks<Item>(keyOf: (item: Item) => string, scope?: string): Ticks<Item> {
  const [ticked, set] = useState<Item[]>([]);
  const [tickedIn, setTickedIn] = useState(scope);
  if (tickedIn !== scope) {
    setTickedIn(scope);
    set([]);
  }
  const untick = (item: Item): void => set((items) => items.filter((other) => keyOf(other) !== keyOf(item)));
  const box = (item: Item, label: string): ReactNode => (
    <input
      type="checkbox"
      aria-label={label}
      checked={ticked.some((other) => keyOf(other) === keyOf(item))}
      onChange={({ target }) => (target.checked ? set([...ticked, item]) : untick(item))}
    />
  );
  return { ticked, set, untick, box };
}

export function TickBar<Item>(props: { ticks: Ticks<Item>; status: string; children: ReactNode }): ReactNode {
  const { ticks, status, children } = props;
  if (ticks.ticked.length === 0) return null;
  return (
    <div className="selection">
      <span role="status">{status}</span>
      <button type="button" className="button quiet" onClick={() => ticks.set([])}>
        Clear
      </button>
      {children}
    </div>
  );
}
