-- Fair shares, races, kept solutions, declared options, and logs and proofs as attachments.

ALTER TABLE slices
  ADD COLUMN racer integer,
  ADD COLUMN lingering boolean NOT NULL DEFAULT false,
  ADD COLUMN suspended boolean NOT NULL DEFAULT false,
  ADD COLUMN losses integer NOT NULL DEFAULT 0,
  ADD COLUMN kept json;

ALTER TABLE workers
  ADD COLUMN spare_mb integer NOT NULL DEFAULT 0,
  ADD COLUMN solvers_fault text;

ALTER TABLE external_solvers
  ADD COLUMN options json NOT NULL DEFAULT '[]',
  ADD COLUMN takes_seed boolean NOT NULL DEFAULT false,
  ADD COLUMN takes_revision boolean NOT NULL DEFAULT false;

CREATE TABLE run_work (
  run_id integer PRIMARY KEY,
  used_ms double precision NOT NULL DEFAULT 0,
  used_at timestamptz(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
  short_of_memory boolean NOT NULL DEFAULT false,
  commit text
);

CREATE TABLE attachments (
  run_id integer NOT NULL,
  position integer NOT NULL,
  repeat integer NOT NULL,
  name text NOT NULL CHECK (name IN ('log', 'proof')),
  upload text NOT NULL,
  bytes bigint NOT NULL,
  PRIMARY KEY (run_id, position, repeat, name)
);

CREATE TABLE attachment_chunks (
  run_id integer NOT NULL,
  upload text NOT NULL,
  number integer NOT NULL,
  gzipped bytea NOT NULL,
  PRIMARY KEY (run_id, upload, number)
);

-- The bytes are compressed already.
ALTER TABLE attachment_chunks ALTER COLUMN gzipped SET STORAGE EXTERNAL;
