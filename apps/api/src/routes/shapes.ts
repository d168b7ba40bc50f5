import type { Route } from "../route.ts";

export const SHAPE_ROUTES: Route[] = [];
