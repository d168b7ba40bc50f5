-- The notation that an upload named, and the one that each of its puzzles was read in.
ALTER TABLE "collections" ADD COLUMN "notation" TEXT;
ALTER TABLE "entries" ADD COLUMN "notation" TEXT;

-- Which readers made a collection's entries. Those of earlier releases misread some files.
ALTER TABLE "collections" ADD COLUMN "reader_version" INTEGER NOT NULL DEFAULT 0;
