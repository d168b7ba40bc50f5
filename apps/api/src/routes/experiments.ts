import type { Route } from "../route.ts";

export const EXPERIMENT_ROUTES: Route[] = [];
