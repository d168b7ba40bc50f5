-- Results now rank by their evidence, so one that the shortlist had dropped may be the best. The upkeep fills both tables
-- again, and until then best known results are read from the runs themselves.
TRUNCATE "shortlist", "ranked_runs";
ALTER TABLE "shortlist" DROP COLUMN "proof_checked", ADD COLUMN "evidence" TEXT;
