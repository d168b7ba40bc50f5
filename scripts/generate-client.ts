// Generates the Prisma client, and the list of tables that backup and the purge work from.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const SCHEMA = join(ROOT, "prisma");
const SCALAR_FIELD = /^ +(\w+) +(?:String|Int|BigInt|Float|Boolean|DateTime|Json|Bytes)\b(?:.*@map\("(\w+)"\))?/gm;

/** The main file comes first, since the tables of the others may refer to its tables. */
function readSchema(): string {
  const others = readdirSync(SCHEMA).filter((file) => file.endsWith(".prisma") && file !== "schema.prisma");
  return ["schema.prisma", ...others.sort()].map((file) => readFileSync(join(SCHEMA, file), "utf8")).join("\n");
}

function tablesOf(schema: string): { name: string; columns: string[] }[] {
  return Array.from(schema.matchAll(/^model (\w+) \{$(.*?)^\}/gms), ([, model, body]) => ({
    name: /@@map\("(\w+)"\)/.exec(body)?.[1] ?? model,
    columns: Array.from(body.matchAll(SCALAR_FIELD), ([, field, column]) => column ?? field),
  }));
}

// Generating needs no schema engine, so a placeholder keeps Prisma from downloading one.
const prisma = createRequire(import.meta.url).resolve("prisma/build/index.js");
execFileSync(process.execPath, [prisma, "generate", "--no-hints", "--schema", SCHEMA], {
  stdio: "inherit",
  env: { ...process.env, PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: "1" },
});

writeFileSync(
  join(ROOT, "packages/store/src/generated/tables.ts"),
  `export const TABLES: readonly { name: string; columns: string[] }[] = ${JSON.stringify(tablesOf(readSchema()))};\n`,
);
