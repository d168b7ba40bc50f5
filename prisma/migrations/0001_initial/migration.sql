CREATE TABLE "collections" (
    "id" SERIAL PRIMARY KEY,
    "name" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "state" TEXT NOT NULL,
    "total" INTEGER NOT NULL DEFAULT 0,
    "invalid" INTEGER NOT NULL DEFAULT 0,
    "duplicates" INTEGER NOT NULL DEFAULT 0,
    "warnings" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "baseline_run_id" INTEGER,
    "idempotency_key" TEXT,
    "request_digest" TEXT,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "touched_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP
);
CREATE UNIQUE INDEX "collections_idempotency_key_key" ON "collections" ("idempotency_key");

CREATE TABLE "upload_chunks" (
    "collection_id" INTEGER NOT NULL,
    "file_number" INTEGER NOT NULL,
    "chunk_number" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "size" INTEGER NOT NULL,
    "deflated" BYTEA NOT NULL,
    PRIMARY KEY ("collection_id", "file_number", "chunk_number")
);
ALTER TABLE "upload_chunks" ALTER COLUMN "deflated" SET STORAGE EXTERNAL;

-- Hashes sort by byte, which is quick and is the order that JavaScript gives them too.
CREATE TABLE "puzzles" (
    "hash" TEXT COLLATE "C" PRIMARY KEY,
    "body" TEXT NOT NULL,
    "facts" JSON NOT NULL
);

CREATE TABLE "entries" (
    "collection_id" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "file" TEXT NOT NULL,
    "index" INTEGER NOT NULL,
    "line" INTEGER NOT NULL,
    "title" TEXT,
    "hash" TEXT COLLATE "C",
    "message" TEXT,
    "warnings" JSON,
    "duplicate_of" INTEGER,
    PRIMARY KEY ("collection_id", "position")
);
-- Partial, so that stale statistics can never make the planner take it for a look-up by position.
CREATE INDEX "entries_collection_id_hash_idx" ON "entries" ("collection_id", "hash") WHERE "hash" IS NOT NULL;

CREATE TABLE "runs" (
    "id" SERIAL PRIMARY KEY,
    "collection_id" INTEGER NOT NULL REFERENCES "collections" ("id") ON DELETE RESTRICT ON UPDATE CASCADE,
    "parent_id" INTEGER,
    "label" TEXT,
    "tags" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "solver" TEXT NOT NULL,
    "queue" TEXT NOT NULL,
    "options" JSON NOT NULL,
    "time_limit_ms" DOUBLE PRECISION NOT NULL,
    "memory_limit_mb" DOUBLE PRECISION NOT NULL,
    "state_limit" BIGINT,
    "seed" BIGINT NOT NULL,
    "repeats" INTEGER NOT NULL,
    "state" TEXT NOT NULL,
    "total" INTEGER NOT NULL,
    "solved" INTEGER NOT NULL DEFAULT 0,
    "unsolvable" INTEGER NOT NULL DEFAULT 0,
    "gave_up" INTEGER NOT NULL DEFAULT 0,
    "invalid" INTEGER NOT NULL DEFAULT 0,
    "error" INTEGER NOT NULL DEFAULT 0,
    "cpu_us" BIGINT NOT NULL DEFAULT 0,
    "decided_cpu_us" BIGINT NOT NULL DEFAULT 0,
    "explored" BIGINT NOT NULL DEFAULT 0,
    "solver_versions" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "machines" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "slice_size" INTEGER NOT NULL DEFAULT 1,
    "idempotency_key" TEXT,
    "request_digest" TEXT,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "started_at" TIMESTAMPTZ(3),
    "finished_at" TIMESTAMPTZ(3)
);
CREATE UNIQUE INDEX "runs_idempotency_key_key" ON "runs" ("idempotency_key");
CREATE INDEX "runs_collection_id_id_idx" ON "runs" ("collection_id", "id");
CREATE INDEX "runs_state_id_idx" ON "runs" ("state", "id");

CREATE TABLE "run_entries" (
    "run_id" INTEGER NOT NULL,
    "ordinal" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    PRIMARY KEY ("run_id", "ordinal")
);
CREATE UNIQUE INDEX "run_entries_run_id_position_key" ON "run_entries" ("run_id", "position");

CREATE TABLE "slices" (
    "id" BIGSERIAL PRIMARY KEY,
    "run_id" INTEGER NOT NULL REFERENCES "runs" ("id") ON DELETE RESTRICT ON UPDATE CASCADE,
    "first_task" INTEGER NOT NULL,
    "end_task" INTEGER NOT NULL,
    "state" TEXT NOT NULL,
    "epoch" INTEGER NOT NULL DEFAULT 0,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "worker_id" TEXT,
    "expires_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP
);
CREATE INDEX "slices_run_id_state_first_task_idx" ON "slices" ("run_id", "state", "first_task");

CREATE TABLE "results" (
    "run_id" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "repeat" INTEGER NOT NULL,
    "status" TEXT NOT NULL,
    "limit_hit" TEXT,
    "message" TEXT,
    "solution" TEXT,
    "moves" INTEGER,
    "pushes" INTEGER,
    "steps" INTEGER,
    "optimal" TEXT,
    "explored" BIGINT,
    "wall_us" BIGINT NOT NULL,
    "cpu_us" BIGINT NOT NULL,
    "peak_bytes" BIGINT,
    "stats" JSON NOT NULL,
    "warning" TEXT,
    "solver_version" TEXT NOT NULL,
    "machine" TEXT NOT NULL,
    PRIMARY KEY ("run_id", "position", "repeat")
);
-- Finds the few leftovers of a large run, and costs the solved majority nothing.
CREATE INDEX "results_unsolved_idx" ON "results" ("run_id", "status", "position", "repeat") WHERE "status" <> 'solved';

CREATE TABLE "workers" (
    "id" TEXT PRIMARY KEY,
    "hostname" TEXT NOT NULL,
    "pid" INTEGER NOT NULL,
    "machine" TEXT NOT NULL,
    "processes" INTEGER NOT NULL,
    "queues" TEXT[],
    "started_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "last_seen_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP
);

CREATE TABLE "external_solvers" (
    "kind" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "version" TEXT NOT NULL,
    "description" TEXT NOT NULL,
    PRIMARY KEY ("kind", "name")
);
