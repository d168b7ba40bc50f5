-- Every answer says what it rests on.
ALTER TABLE "results"
    ADD COLUMN "evidence" TEXT CHECK ("evidence" IN ('checked', 'searched', 'claimed')),
    ADD COLUMN "core" JSON;

UPDATE "results" SET "evidence" = 'checked' WHERE "status" = 'solved' OR "proof_checked";

UPDATE "results" SET "evidence" = CASE WHEN "origin" = 'solved' AND "queue" = 'built-in' THEN 'searched' ELSE 'claimed' END
FROM "runs" WHERE "runs"."id" = "run_id" AND "status" = 'unsolvable' AND NOT "proof_checked";

-- These solvers could call a solvable level unsolvable, so their word counts for no more than another program's.
UPDATE "results" SET "evidence" = 'claimed',
    "warning" = 'an earlier release said that this is unsolvable, which can be false; run it again to have it checked'
FROM "runs" JOIN "collections" ON "collections"."id" = "collection_id"
WHERE "runs"."id" = "run_id" AND "status" = 'unsolvable' AND "evidence" = 'searched'
    AND "kind" = 'sokoban' AND "solver" IN ('auto', 'optimize', 'optimal-pushes', 'optimal-moves');

-- The best solution so far of a search that is under way has been replayed too.
UPDATE "slices" SET "kept" = jsonb_set("kept"::jsonb, '{data,evidence}', '"checked"')::json WHERE "kept" IS NOT NULL;
