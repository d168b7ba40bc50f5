-- Collections: an owner, how their files were read, and the bin.
ALTER TABLE "collections"
    ADD COLUMN "owner" TEXT,
    ADD COLUMN "encoding" TEXT,
    ADD COLUMN "symbols" TEXT,
    ADD COLUMN "disk_bytes" BIGINT,
    ADD COLUMN "deleted_at" TIMESTAMPTZ(3);
UPDATE "collections" SET "deleted_at" = now() WHERE "state" = 'deleted';
ALTER TABLE "collections"
    ADD CONSTRAINT "collections_state_check" CHECK ("state" IN ('ingesting', 'ready', 'deleted')),
    ADD CONSTRAINT "collections_deleted_check" CHECK ("state" <> 'deleted' OR "deleted_at" IS NOT NULL);
CREATE INDEX "collections_name_kind_id_idx" ON "collections" ("name", "kind", "id");
CREATE INDEX "collections_request_digest_idx" ON "collections" ("request_digest");

-- With the hash first, one look-up finds a puzzle in every collection that lists it.
DROP INDEX "entries_collection_id_hash_idx";
CREATE INDEX "entries_hash_collection_id_idx" ON "entries" ("hash", "collection_id") WHERE "hash" IS NOT NULL;

-- A small puzzle's facts are quicker to work out again than to store.
ALTER TABLE "puzzles" ALTER COLUMN "facts" DROP NOT NULL;

CREATE TABLE "experiments" (
    "id" SERIAL PRIMARY KEY,
    "collection_id" INTEGER NOT NULL REFERENCES "collections" ("id") ON DELETE RESTRICT ON UPDATE CASCADE,
    "owner" TEXT,
    "label" TEXT,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP
);
CREATE INDEX "experiments_collection_id_idx" ON "experiments" ("collection_id");

-- Runs: where their results come from, which entries they cover, how they share the workers, and the bin.
ALTER TABLE "runs"
    ADD COLUMN "origin" TEXT NOT NULL DEFAULT 'solved',
    ADD COLUMN "selection" TEXT NOT NULL DEFAULT 'all',
    ADD COLUMN "owner" TEXT,
    ADD COLUMN "experiment_id" INTEGER REFERENCES "experiments" ("id") ON DELETE RESTRICT ON UPDATE CASCADE,
    ADD COLUMN "race" INTEGER NOT NULL DEFAULT 1,
    ADD COLUMN "revision" TEXT,
    ADD COLUMN "priority" TEXT NOT NULL DEFAULT 'normal',
    ADD COLUMN "max_processes" INTEGER,
    ADD COLUMN "paused" BOOLEAN NOT NULL DEFAULT false,
    ADD COLUMN "rejected" INTEGER NOT NULL DEFAULT 0,
    ADD COLUMN "was_baseline" BOOLEAN NOT NULL DEFAULT false,
    ADD COLUMN "disk_bytes" BIGINT,
    ADD COLUMN "touched_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    ADD COLUMN "deleted_at" TIMESTAMPTZ(3);
UPDATE "runs" SET "selection" = 'retry' WHERE "parent_id" IS NOT NULL;
UPDATE "runs" SET "deleted_at" = now() WHERE "state" = 'deleted';
ALTER TABLE "runs"
    ADD CONSTRAINT "runs_state_check"
        CHECK ("state" IN ('preparing', 'queued', 'running', 'finished', 'cancelled', 'deleted')),
    ADD CONSTRAINT "runs_deleted_check" CHECK ("state" <> 'deleted' OR "deleted_at" IS NOT NULL),
    ADD CONSTRAINT "runs_origin_check" CHECK ("origin" IN ('solved', 'imported')),
    ADD CONSTRAINT "runs_selection_check"
        CHECK ("selection" IN ('all', 'retry', 'positions', 'unsolved', 'answers', 'stored')),
    ADD CONSTRAINT "runs_parent_check" CHECK (("selection" = 'retry') = ("parent_id" IS NOT NULL)),
    ADD CONSTRAINT "runs_priority_check" CHECK ("priority" IN ('low', 'normal', 'high'));
CREATE INDEX "runs_experiment_id_idx" ON "runs" ("experiment_id") WHERE "experiment_id" IS NOT NULL;

ALTER TABLE "slices" ADD CONSTRAINT "slices_state_check" CHECK ("state" IN ('pending', 'queued', 'leased'));

-- Results: one list of lengths, in the order of the kind's measures, in place of a column for each measure.
-- Sokoban's are pushes and moves, and Klotski's are moves and steps. Changing a type rewrites the table just once.
ALTER TABLE "results"
    ALTER COLUMN "moves" TYPE INTEGER[] USING CASE
        WHEN "pushes" IS NOT NULL THEN ARRAY["pushes", "moves"]
        WHEN "steps" IS NOT NULL THEN ARRAY["moves", "steps"] END;
ALTER TABLE "results" RENAME COLUMN "moves" TO "lengths";
ALTER TABLE "results"
    DROP COLUMN "pushes",
    DROP COLUMN "steps",
    ALTER COLUMN "solver_version" DROP NOT NULL,
    ALTER COLUMN "machine" DROP NOT NULL,
    ADD COLUMN "seed" BIGINT,
    ADD COLUMN "backstop" BOOLEAN NOT NULL DEFAULT false,
    ADD COLUMN "proof_checked" BOOLEAN NOT NULL DEFAULT false,
    ADD COLUMN "has_log" BOOLEAN NOT NULL DEFAULT false,
    ADD COLUMN "reason" TEXT,
    ADD COLUMN "failed_at" INTEGER,
    ADD CONSTRAINT "results_status_check"
        CHECK ("status" IN ('solved', 'unsolvable', 'gave-up', 'invalid', 'error', 'rejected')),
    ADD CONSTRAINT "results_limit_check" CHECK ("limit_hit" IN ('time', 'memory', 'states'));

-- An invalid puzzle is invalid in a cancelled run too, whether or not the run reached it.
WITH "inserted" AS (
    INSERT INTO "results" ("run_id", "position", "repeat", "status", "message", "wall_us", "cpu_us", "stats")
    SELECT r."id", e."position", "repeat", 'invalid', e."message", 0, 0, '{}'
    FROM "runs" r
    JOIN "entries" e ON e."collection_id" = r."collection_id" AND e."hash" IS NULL
    CROSS JOIN generate_series(1, r."repeats") AS "repeat"
    WHERE r."state" = 'cancelled' AND (r."selection" = 'all'
        OR EXISTS (SELECT FROM "run_entries" k WHERE k."run_id" = r."id" AND k."position" = e."position"))
    ON CONFLICT DO NOTHING
    RETURNING "run_id"
)
UPDATE "runs" SET "invalid" = "invalid" + "added"."count"
FROM (SELECT "run_id", count(*) FROM "inserted" GROUP BY "run_id") AS "added"
WHERE "id" = "added"."run_id";
