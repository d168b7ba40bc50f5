-- Searches on several threads, and the progress of long searches.
ALTER TABLE runs ADD COLUMN threads integer NOT NULL DEFAULT 1;

ALTER TABLE slices
  ADD COLUMN progress json,
  ADD COLUMN renewed_at timestamptz(3);
