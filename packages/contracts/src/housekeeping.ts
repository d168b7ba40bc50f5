// What things take on disk, what a deletion takes along, and the pruning of old runs.
import { z } from "zod";
import { Id, IdInput, PageQuery, Timestamp, text } from "./common.ts";

const LONGEST_AGE_DAYS = 36_500;

export const UsageQuery = PageQuery.extend({
  by: z.enum(["collection", "run", "owner"]).default("collection"),
  owner: text(200).optional(),
  collectionId: IdInput.optional(),
});
export type UsageQuery = z.output<typeof UsageQuery>;

export const Usage = z.object({
  id: Id.nullable().describe("Of the collection or run; null for an owner"),
  name: z.string().nullable().describe("The collection's name, also for a run; null for an owner"),
  label: z.string().nullable().describe("A run's label; null for the others"),
  owner: z.string().nullable(),
  runs: z.number(),
  bytes: z.number().describe("An estimate from the sizes of its rows. A collection's includes its runs'"),
  binBytes: z.number().describe("The part of that which is in the bin"),
});
export type Usage = z.infer<typeof Usage>;

export const DeletionRequest = z.strictObject({
  runIds: z.array(IdInput).default([]),
  collectionIds: z.array(IdInput).default([]),
});
export type DeletionRequest = z.output<typeof DeletionRequest>;

const Labelled = z.object({ id: Id, label: z.string().nullable() });

export const Deletion = z.object({
  runs: z.number().describe("Those named, and those of the named collections"),
  results: z.number(),
  owners: z.array(z.object({ owner: z.string().nullable(), runs: z.number() })).describe("Whose runs they are"),
  baselines: z.array(Labelled).describe("Those of the runs that are pinned"),
  experiments: z.array(Labelled.extend({ whole: z.boolean() })).describe("Those that lose runs: all, if `whole`"),
});
export type Deletion = z.infer<typeof Deletion>;

export const PruneRequest = z.strictObject({
  olderThanDays: z.number().min(0).max(LONGEST_AGE_DAYS).describe("Runs that ended longer ago than this"),
  collectionId: IdInput.optional(),
  owner: text(200).optional().describe("A member prunes only their own runs"),
  runIds: z.array(IdInput).optional().describe("No runs but these, such as those that a dry run listed"),
  dryRun: z.boolean().default(true).describe("Only say what would go"),
  purge: z.boolean().default(false).describe("Pass over the bin, so that it cannot be undone"),
});
export type PruneRequest = z.output<typeof PruneRequest>;

export const Pruning = z.object({
  dryRun: z.boolean(),
  runs: z.array(
    z.object({
      id: Id,
      collectionName: z.string(),
      label: z.string().nullable(),
      solver: z.string(),
      owner: z.string().nullable(),
      createdAt: Timestamp,
      bytes: z.number(),
    }),
  ),
  bytes: z.number(),
  spared: z
    .object({
      baselines: z.number(),
      bestKnown: z.number(),
      imported: z.number(),
      missingKind: z.number().describe("Of a kind that this server lacks, so that it cannot tell which are the best"),
      family: z.number().describe("A retry or a retried run, of whose family another member stays"),
    })
    .describe("How many runs were old enough, and stay for each reason"),
});
export type Pruning = z.infer<typeof Pruning>;
