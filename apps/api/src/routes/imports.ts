import type { Route } from "../route.ts";

export const IMPORT_ROUTES: Route[] = [];
