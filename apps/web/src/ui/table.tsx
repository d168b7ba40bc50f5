// Tables, and lists that come a page at a time.
import { ArrowDown, ArrowUp, ChevronLeft, ChevronRight, ChevronsUpDown, ListEnd } from "lucide-react";
import type { MouseEvent, ReactNode } from "react";
import type { Paged } from "../api/paging.ts";
import { count } from "../lib/format.ts";
import { Empty, Loaded } from "./states.tsx";

export interface Column<Row> {
  name: string;
  cell: (row: Row) => ReactNode;
  /** Any of: `number`, `tight` (as narrow as its content), `wide` (left out on a phone), `unnamed`. */
  look?: string;
  /** The server's name for sorting by this column. */
  sort?: string;
}

export interface Sorting {
  sort: string;
  order: "asc" | "desc";
  change: (sort: string) => void;
}

interface TableProps<Row> {
  label: string;
  columns: Column<Row>[];
  rowKey: (row: Row) => string | number;
  isCurrent?: (row: Row) => boolean;
  sorting?: Sorting;
}

function Heading<Row>({ column, sorting }: { column: Column<Row>; sorting?: Sorting }): ReactNode {
  const { name, look, sort } = column;
  const order = sorting && sorting.sort === sort ? sorting.order : undefined;
  const Icon = order ? { asc: ArrowUp, desc: ArrowDown }[order] : ChevronsUpDown;
  return (
    <th scope="col" className={look} aria-sort={order && (order === "asc" ? "ascending" : "descending")}>
      {sorting && sort ? (
        <button type="button" onClick={() => sorting.change(sort)}>
          {name}
          <Icon />
        </button>
      ) : (
        <span>{name}</span>
      )}
    </th>
  );
}

export function Table<Row>(props: TableProps<Row> & { rows: readonly Row[] }): ReactNode {
  const { label, columns, rows, rowKey, isCurrent, sorting } = props;
  return (
    <div className="table-scroll">
      <table aria-label={label}>
        <thead>
          <tr>
            {columns.map((column) => (
              <Heading key={column.name} column={column} sorting={sorting} />
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={rowKey(row)} aria-current={isCurrent?.(row) || undefined}>
              {columns.map(({ name, look, cell }) => (
                <td key={name} className={look}>
                  {cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

interface PagedListProps<Row> {
  label: string;
  paged: Paged<Row>;
  empty: ReactNode;
  /** The length of the whole list, where it is known. */
  total?: number;
}

/** A new page is read from its top, which may lie far above the buttons. */
function turning(turn?: (() => void) | null): (event: MouseEvent) => void {
  return ({ currentTarget }) => {
    if (!turn) return;
    turn();
    const list = currentTarget.closest(".card");
    if (list && list.getBoundingClientRect().top < 0) list.scrollIntoView();
  };
}

/** One page of a list, in whatever form `children` draws it, with the buttons that turn the page. */
export function PagedList<Row>(props: PagedListProps<Row> & { children: (rows: Row[]) => ReactNode }): ReactNode {
  const { label, paged, empty, total, children } = props;
  const { query, offset, back, next } = paged;
  const backButton = (
    <button type="button" className="button" aria-disabled={!back} onClick={turning(back?.go)}>
      <ChevronLeft /> {back?.name ?? "Previous"}
    </button>
  );
  const none = back && !next ? <Empty icon={ListEnd} title="The list ends before this page" /> : empty;
  return (
    <Loaded query={query} wayOut={back && backButton}>
      {({ items }) => (
        <>
          {items.length === 0 ? none : children(items)}
          {(back || next) && (
            <nav className="pager" aria-label={`Pages of ${label.toLowerCase()}`}>
              <span className="muted">
                {items.length > 0 && `${count(offset + 1)}–${count(offset + items.length)}`}
                {total !== undefined && ` of ${count(total)}`}
              </span>
              {backButton}
              <button type="button" className="button" aria-disabled={!next} onClick={turning(next)}>
                Next <ChevronRight />
              </button>
            </nav>
          )}
        </>
      )}
    </Loaded>
  );
}

export function PagedTable<Row>(props: PagedListProps<Row> & TableProps<Row>): ReactNode {
  return <PagedList {...props}>{(rows) => <Table {...props} rows={rows} />}</PagedList>;
}
