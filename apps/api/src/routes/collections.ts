import { promisify } from "node:util";
import { inflateRaw } from "node:zlib";
import {
  Collection,
  CollectionChange,
  CollectionQuery,
  DeleteQuery,
  Entry,
  EntryDetail,
  EntryQuery,
  Ordinal,
  Pictures,
  PuzzleResultQuery,
  PuzzleText,
  pageOf,
  Refusal,
  TextQuery,
  UploadedFile,
} from "@solveyard/contracts";
import * as store from "@solveyard/store";
import { collectionChange, deletion, restoration } from "../access/deeds.ts";
import { memberOf } from "../access/guard.ts";
import { sendDownload } from "../http/download.ts";
import { ById, type Route, route } from "../http/route.ts";
import { upload } from "./upload.ts";

const ByPosition = ById.extend({ position: Ordinal });

async function* inflated(chunks: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
  for await (const chunk of chunks) yield await promisify(inflateRaw)(chunk);
}

export const COLLECTION_ROUTES: Route[] = [
  upload,
  route({
    method: "get",
    path: "/collections",
    summary: "List collections, the newest first",
    query: CollectionQuery,
    reply: pageOf(Collection),
    handle: ({ query, services }) => store.listCollections(services.database, query),
  }),
  route({
    method: "get",
    path: "/collections/:id",
    summary: "Get a collection",
    params: ById,
    reply: Collection,
    handle: ({ params, services }) => store.getCollection(services.database, params.id),
  }),
  route({
    method: "patch",
    path: "/collections/:id",
    summary: "Rename a collection, or pin its baseline run",
    access: { owns: "collection" },
    params: ById,
    body: CollectionChange,
    reply: Collection,
    deed: ({ before, body, reply }) => collectionChange(before, reply, body.baselineRunId),
    handle: ({ params, body, services }) => store.changeCollection(services.database, params.id, body),
  }),
  route({
    method: "delete",
    path: "/collections/:id",
    summary: "Move a collection to the bin, with its runs and their results",
    access: { owns: "collection" },
    params: ById,
    query: DeleteQuery,
    status: 204,
    deed: ({ before, query }) => `${deletion(before.name, query.purge)}, with its runs`,
    handle: ({ params, query, caller, services }) =>
      store.deleteCollection(services.database, params.id, query.purge, memberOf(caller)),
  }),
  route({
    method: "post",
    path: "/collections/:id/restore",
    summary: "Take a collection out of the bin, with the runs that went there with it",
    access: { owns: "collection" },
    params: ById,
    reply: Collection,
    deed: restoration,
    handle: ({ params, services }) => store.restoreCollection(services.database, params.id),
  }),
  route({
    method: "get",
    path: "/collections/:id/puzzles",
    summary: "List a collection's puzzles, in input order",
    params: ById,
    query: EntryQuery,
    reply: pageOf(Entry),
    handle: async ({ params, query, services: { database } }) =>
      store.listEntries(database, await store.getCollection(database, params.id), query),
  }),
  route({
    method: "get",
    path: "/collections/:id/puzzles/:position",
    summary: "Get a puzzle, with its text",
    params: ByPosition,
    reply: EntryDetail,
    handle: async ({ params, services: { database } }) =>
      store.getEntry(database, await store.getCollection(database, params.id), params.position),
  }),
  route({
    method: "get",
    path: "/collections/:id/puzzles/:position/pictures",
    summary: "Draw a puzzle of a user's kind, and where a result's solution leads",
    params: ByPosition,
    query: PuzzleResultQuery.omit({ limit: true, cursor: true }),
    reply: Pictures,
    handle: async ({ params, query, services: { database } }) =>
      store.getPictures(database, await store.getCollection(database, params.id), params.position, query),
  }),
  route({
    method: "get",
    path: "/collections/:id/texts",
    summary: "Get the texts of several puzzles at once",
    params: ById,
    query: TextQuery,
    reply: pageOf(PuzzleText),
    async handle({ params, query, services: { database } }) {
      const items = await store.listTexts(database, await store.getCollection(database, params.id), query.positions);
      return { items, nextCursor: null };
    },
  }),
  route({
    method: "get",
    path: "/collections/:id/files",
    summary: "List the files that were uploaded",
    params: ById,
    reply: pageOf(UploadedFile),
    async handle({ params, services: { database } }) {
      const items = await store.listUploadedFiles(database, await store.getCollection(database, params.id));
      return { items, nextCursor: null };
    },
  }),
  route({
    method: "get",
    path: "/collections/:id/files/:number",
    summary: "Download an uploaded file, byte for byte",
    params: ById.extend({ number: Ordinal }),
    writes: ["application/octet-stream"],
    async handle({ params, response, services: { database } }) {
      const collection = await store.getCollection(database, params.id);
      const file = (await store.listUploadedFiles(database, collection)).find(({ number }) => number === params.number);
      if (!file) throw new Refusal("not-found", `this collection has no file ${params.number}`);
      const content = inflated(store.uploadedChunks(database, collection, file.number));
      await sendDownload(response, file.name, "application/octet-stream", content);
    },
  }),
];
