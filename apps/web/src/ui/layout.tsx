// The parts that pages are built from: a header, cards, and lists of figures.
import { ChevronRight } from "lucide-react";
import { Fragment, type ReactNode, useEffect, useId } from "react";
import { Link } from "wouter";
import { ago, moment } from "../lib/format.ts";
import { useNow } from "../lib/use-now.ts";

interface PageHeaderProps {
  title: string;
  /** The views above this one, as name and path. */
  trail?: [string, string][];
  badge?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

export function PageHeader({ title, trail, badge, actions, children }: PageHeaderProps): ReactNode {
  useEffect(() => {
    document.title = `${title} · Solveyard`;
  }, [title]);
  return (
    <header className="page-header">
      <div className="page-heading">
        {trail && (
          <nav className="trail" aria-label="Breadcrumb">
            {trail.map(([name, path]) => (
              <Fragment key={path}>
                <Link href={path}>{name}</Link>
                <ChevronRight />
              </Fragment>
            ))}
          </nav>
        )}
        <div className="row">
          <h1 dir="auto">{title}</h1>
          {badge}
        </div>
        {children && <div className="row muted">{children}</div>}
      </div>
      {actions && <div className="row">{actions}</div>}
    </header>
  );
}

interface CardProps {
  title?: string;
  hint?: ReactNode;
  actions?: ReactNode;
  /** Lets the content, such as a table, reach the edges. */
  flush?: boolean;
  children: ReactNode;
}

export function Card({ title, hint, actions, flush, children }: CardProps): ReactNode {
  const id = useId();
  return (
    <section className="card" aria-labelledby={title && id}>
      {(title || actions) && (
        <div className="card-header">
          {title && (
            <div>
              <h2 id={id}>{title}</h2>
              {hint && <p className="hint">{hint}</p>}
            </div>
          )}
          {actions && <div className="row">{actions}</div>}
        </div>
      )}
      {flush ? children : <div className="card-body">{children}</div>}
    </section>
  );
}

export interface Figure {
  name: string;
  value: ReactNode;
  note?: ReactNode;
}

/** Headline numbers, side by side. */
export function Figures({ figures }: { figures: Figure[] }): ReactNode {
  return (
    <dl className="figures">
      {figures.map(({ name, value, note }) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd className="figure">{value}</dd>
          {note && <dd className="hint">{note}</dd>}
        </div>
      ))}
    </dl>
  );
}

/** Names and values, one pair a line. A pair whose value is null is left out. */
export function Details({ pairs }: { pairs: [string, ReactNode][] }): ReactNode {
  return (
    <dl className="details">
      {pairs.map(
        ([name, value]) =>
          value !== null && (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

export function Ago({ time }: { time: string }): ReactNode {
  const now = useNow(5000);
  return (
    <time dateTime={time} title={moment(time)} className="nowrap">
      {ago(time, now)}
    </time>
  );
}
