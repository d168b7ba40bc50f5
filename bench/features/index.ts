// All the features, in the order in which they are timed. Those that only read come before any that fills the store further.
import { CHANGING_COMMANDS, LOCAL_COMMANDS, READING_COMMANDS } from "./commands.ts";
import { LIBRARY_CALLS } from "./library.ts";
import { PAGES } from "./pages.ts";
import { CHANGING_ROUTES, READING_ROUTES } from "./routes.ts";
import type { Feature } from "./stage.ts";

export const FEATURES: Feature[] = [
  ...LOCAL_COMMANDS,
  ...LIBRARY_CALLS,
  ...READING_ROUTES,
  ...READING_COMMANDS,
  ...PAGES,
  ...CHANGING_ROUTES,
  ...CHANGING_COMMANDS,
];
