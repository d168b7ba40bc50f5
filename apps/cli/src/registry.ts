// The kinds of this call of the command. They are loaded first, since the choices of other flags depend on them.
import { delimiter } from "node:path";
import { parseArgs } from "node:util";
import { BUILT_IN } from "@solveyard/built-in-kinds";
import { loadKinds } from "@solveyard/intake/plug-ins";
import { EXIT, note } from "./terminal.ts";

const { kinds } = parseArgs({ options: { kinds: { type: "string", multiple: true } }, strict: false }).values;
const named = kinds?.filter((file) => typeof file === "string") ?? process.env.SOLVEYARD_KINDS?.split(delimiter);

export const registry = await loadKinds(BUILT_IN, named?.filter(Boolean) ?? []).catch((error: Error) => {
  note(`solveyard: ${error.message}`);
  process.exit(EXIT.wrongCall);
});
