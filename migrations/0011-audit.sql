-- The first four bytes of the entry's leaf hash. It proves nothing, and lets an audit name an entry that was changed.
ALTER TABLE events ADD COLUMN fingerprint bytea NOT NULL DEFAULT '';

-- The root of the 2^height entries up to and including `position`, for 256 entries and more.
CREATE TABLE subtrees (
  position bigint NOT NULL,
  height integer NOT NULL,
  namespace text COLLATE "C" NOT NULL,
  hash bytea NOT NULL,
  CONSTRAINT subtrees_key PRIMARY KEY (namespace, position, height)
);

-- One row for each recovery from a restore. The first epoch has none.
CREATE TABLE epochs (
  position bigint NOT NULL,
  lost_from bigint NOT NULL,
  lost_until bigint,
  epoch integer NOT NULL,
  paused boolean NOT NULL,
  namespace text COLLATE "C" NOT NULL,
  checkpoint text NOT NULL,
  CONSTRAINT epochs_key PRIMARY KEY (namespace, epoch)
);
