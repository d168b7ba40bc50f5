import * as Plot from "@observablehq/plot";
import { type ReactNode, useEffect, useLayoutEffect, useRef, useState } from "react";
import { useLocation } from "wouter";

/** Makes a chart's options for a width in pixels. The chart is drawn again when this is another function. */
export type Drawing = (width: number) => Plot.PlotOptions;

/** A datum that `Plot.pointer` can pick. A click on one with an `href` opens it. */
export interface Pointable {
  tip: string;
  href?: string;
}

export const TIP = { title: "tip", fill: "var(--surface)", stroke: "var(--line-strong)", lineHeight: 1.3 } as const;
export const GRID = { stroke: "var(--line)", strokeOpacity: 1 } as const;

const MARGINS = { marginTop: 28, marginRight: 24, marginBottom: 40, marginLeft: 52 };

export function Chart({ label, drawing }: { label: string; drawing: Drawing }): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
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
    plot.addEventListener("click", (event) => {
      const href = target();
      const { ctrlKey, metaKey } = event as MouseEvent;
      if (href && (ctrlKey || metaKey)) open(href);
      else if (href) navigate(href);
    });
    frame.current?.replaceChildren(plot);
  }, [drawing, width, navigate]);
  return <div ref={frame} className="chart" role="img" aria-label={label} />;
}
