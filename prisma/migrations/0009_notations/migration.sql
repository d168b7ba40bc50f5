-- The notation that an upload named, and the one that each of its puzzles was read in.
ALTER TABLE "collections" ADD COLUMN "notation" TEXT;
ALTER TABLE "entries" ADD COLUMN "notation" TEXT;
