import { lazy } from "react";

// Plot is most of the dashboard's code, so pages show their tables first and load it beside them.
export const Cactus = lazy(() => import("./cactus.tsx"));
export const Histogram = lazy(() => import("./histogram.tsx"));
export const ScatterPlot = lazy(() => import("./scatter.tsx"));
export const ScoreTrace = lazy(() => import("./score-trace.tsx"));
export const Trends = lazy(() => import("./trends.tsx"));
