-- Results now rank by their evidence, so one that the shortlist had dropped may be the best. The upkeep fills both tables
-- again, and until then best known results are read from the runs themselves.
TRUNCATE "shortlist", "ranked_runs";
ALTER TABLE "shortlist" DROP COLUMN "proof_checked", ADD COLUMN "evidence" TEXT;

-- History holds these few results against the best known ones.
CREATE INDEX "results_unchecked_idx" ON "results" ("run_id", "position", "repeat") WHERE "evidence" <> 'checked';
