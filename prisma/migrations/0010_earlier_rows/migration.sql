-- Rows of earlier releases take today's shape, so that no code has to allow for another.
UPDATE "slices" SET "kept" = jsonb_set("kept"::jsonb, '{data,core}', 'null')::json WHERE "kept" IS NOT NULL;

-- A run lists every option of its solver. Those that came later get their defaults.
UPDATE "runs" SET "options" = ("added"."defaults"::jsonb || "options"::jsonb)::json
FROM "collections", (VALUES
    ('sokoban', 'auto', '{"without": "nothing", "effort": 0}'),
    ('sokoban', 'optimal-pushes', '{"secondary": false}'),
    ('sokoban', 'optimal-moves', '{"secondary": false}'),
    ('sat', 'cdcl', '{"proof": false}'),
    ('sat', 'dpll', '{"proof": false}')
) "added" ("kind", "solver", "defaults")
WHERE "collections"."id" = "collection_id" AND "origin" = 'solved' AND "queue" = 'built-in'
    AND "collections"."kind" = "added"."kind" AND "runs"."solver" = "added"."solver"
    AND "added"."defaults"::jsonb || "options"::jsonb <> "options"::jsonb;

-- Only Sokoban files stored solutions, so the other uploads need not be read again.
DELETE FROM "uncounted_uploads" WHERE "collection_id" IN (SELECT "id" FROM "collections" WHERE "kind" <> 'sokoban');

ALTER TABLE "slices" RENAME COLUMN "lingering" TO "long_search";
