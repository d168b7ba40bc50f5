-- Best known results. Both tables derive from the results, and the upkeep fills them.
CREATE TABLE "shortlist" (
    "hash" TEXT COLLATE "C" NOT NULL,
    "holder_id" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "repeat" INTEGER NOT NULL,
    "status" TEXT NOT NULL,
    "lengths" INTEGER[],
    "optimal" TEXT,
    "cpu_us" BIGINT NOT NULL,
    "proof_checked" BOOLEAN NOT NULL,
    PRIMARY KEY ("hash", "holder_id", "position", "repeat")
);
CREATE INDEX "shortlist_holder_id_idx" ON "shortlist" ("holder_id");

CREATE TABLE "ranked_runs" (
    "id" INTEGER PRIMARY KEY,
    "kind" TEXT NOT NULL,
    "state" TEXT NOT NULL DEFAULT 'ranking' CHECK ("state" IN ('ranking', 'ranked', 'leaving')),
    "results" INTEGER NOT NULL,
    "position" INTEGER NOT NULL DEFAULT 0,
    "repeat" INTEGER NOT NULL DEFAULT 0,
    "first" INTEGER NOT NULL DEFAULT 0,
    "shorter" INTEGER NOT NULL DEFAULT 0
);

-- Earlier releases did not read the solutions in uploaded files, so the server reads those uploads once more.
CREATE TABLE "uncounted_uploads" (
    "collection_id" INTEGER PRIMARY KEY
);
INSERT INTO "uncounted_uploads" SELECT "id" FROM "collections" WHERE "state" = 'ready';
