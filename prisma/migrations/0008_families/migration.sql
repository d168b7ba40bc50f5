-- A run and all its retries are one family. Each retry names the first run, so that purging a link does not part them.
ALTER TABLE "runs" ADD COLUMN "first_run_id" INTEGER;
CREATE INDEX "runs_first_run_id_idx" ON "runs" ("first_run_id");

-- A parent is older than its retry, so the least id among a run's ancestors is that of the first run.
WITH RECURSIVE "ancestors" ("id", "ancestor_id") AS (
    SELECT "id", "parent_id" FROM "runs" WHERE "parent_id" IS NOT NULL
    UNION ALL
    SELECT "ancestors"."id", "parent_id" FROM "ancestors" JOIN "runs" ON "runs"."id" = "ancestor_id" WHERE "parent_id" IS NOT NULL
)
UPDATE "runs" SET "first_run_id" = "first"."ancestor_id"
FROM (SELECT "id", min("ancestor_id") AS "ancestor_id" FROM "ancestors" GROUP BY "id") "first"
WHERE "runs"."id" = "first"."id";
