// Draws a chart at the width of its place, and follows clicks and taps on its points.
import * as Plot from "@observablehq/plot";
import { type ReactNode, useEffect, useLayoutEffect, useMemo, useRef, useState } from "react";
import { Link, useLocation } from "wouter";

/** Makes a chart's options for a width in pixels. The chart is drawn again when this is another function. */
export type Drawing = (width: number) => Plot.PlotOptions;

/** A datum that `Plot.pointer` can pick. A click on one with an `href` opens it, and a tap offers a link. */
export interface Pointable {
  tip: string;
  href?: string;
}

export const TIP = { title: "tip", fill: "var(--surface)", stroke: "var(--line-strong)", lineHeight: 1.3 } as const;
export const GRID = { stroke: "var(--line)", strokeOpacity: 1 } as const;

const MARGINS = { marginTop: 28, marginRight: 24, marginBottom: 40, marginLeft: 52 };

/** Plain data that keeps its identity while its content does. Polling must not draw a chart again under the pointer. */
export function useSteady<Data>(data: Data): Data {
  const json = JSON.stringify(data);
  return useMemo(() => JSON.parse(json), [json]);
}

export function Chart({ label, drawing }: { label: string; drawing: Drawing }): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  const [tapped, setTapped] = useState<Pointable | null>(null);
  const [, navigate] = useLocation();
  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(Math.floor(entry.contentRect.width)));
    observer.observe(frame.current as HTMLElement);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    if (width === 0) return;
    const plot = Plot.plot({ width, ...MARGINS, ...drawing(width) });
    const target = (): string | undefined => (plot.value as Pointable | null)?.href;
    plot.setAttribute("aria-hidden", "true");
    plot.addEventListener("input", () => plot.classList.toggle("pointing", target() !== undefined));
    let touched = false;
    plot.addEventListener("pointerdown", (event) => {
      touched = (event as PointerEvent).pointerType !== "mouse";
    });
    plot.addEventListener("click", (event) => {
      const href = target();
      const { ctrlKey, metaKey } = event as MouseEvent;
      // A finger cannot hover, so its tap has to show the value before anything leaves the page.
      if (touched) setTapped(plot.value);
      else if (href && (ctrlKey || metaKey)) open(href);
      else if (href) navigate(href);
    });
    frame.current?.replaceChildren(plot);
  }, [drawing, width, navigate]);
  return (
    <>
      <div ref={frame} className="chart" role="img" aria-label={label} />
      {tapped && (
        <div className="row spread tapped" role="status">
          <p className="lines">{tapped.tip}</p>
          {tapped.href && (
            <Link href={tapped.href} className="button">
              Open
            </Link>
          )}
        </div>
      )}
    </>
  );
}
