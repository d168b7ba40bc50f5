// Makes the files with which a new embedded database starts. Postgres's `initdb` takes seconds as WebAssembly, and half a
// gigabyte that the process never gives back, so the build runs it and no server does.
import { mkdirSync, writeFileSync } from "node:fs";
import { PGlite } from "@electric-sql/pglite";

const DIST = new URL("../dist/", import.meta.url);

const database = await PGlite.create();
const archive = await database.dumpDataDir("gzip");
await database.close();
mkdirSync(DIST, { recursive: true });
writeFileSync(new URL("empty-database.tar.gz", DIST), Buffer.from(await archive.arrayBuffer()));
