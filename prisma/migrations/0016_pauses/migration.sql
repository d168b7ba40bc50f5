-- The time that a run spends paused, which its rate leaves out.
ALTER TABLE runs
  ADD COLUMN paused_at timestamptz(3),
  ADD COLUMN paused_ms double precision NOT NULL DEFAULT 0;

UPDATE runs SET paused_at = coalesce(finished_at, now()) WHERE paused;

-- These entries have their route's summary, which says that something else happened.
UPDATE audit_entries SET summary = 'Deleted ' || subject || ' ' || subject_id || ' for good'
WHERE action IN ('DELETE /runs/:id', 'DELETE /collections/:id') AND details ->> 'purge' = 'true';

UPDATE audit_entries SET summary = 'Made a dry run of a prune, which removed nothing'
WHERE action = 'POST /prune' AND details ->> 'dryRun' = 'true';
