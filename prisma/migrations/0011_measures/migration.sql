CREATE TABLE "kind_measures" (
    "kind" TEXT NOT NULL,
    "measures" TEXT[],

    CONSTRAINT "kind_measures_pkey" PRIMARY KEY ("kind")
);

-- The lengths that are stored already are in these orders. An empty store gets no row, so that a backup can fill it.
INSERT INTO "kind_measures"
SELECT * FROM (VALUES ('sokoban', ARRAY['pushes', 'moves']), ('klotski', ARRAY['moves', 'steps'])) known (kind, measures)
WHERE kind IN (SELECT kind FROM "collections");
