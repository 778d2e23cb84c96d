CREATE TABLE records (
  record bigint NOT NULL,
  current bigint,
  version integer NOT NULL,
  namespace text COLLATE "C" NOT NULL,
  kind text COLLATE "C" NOT NULL,
  owner text COLLATE "C" NOT NULL,
  creator text COLLATE "C" NOT NULL,
  task text COLLATE "C",
  readers json NOT NULL,
  writers json NOT NULL,
  proposals json NOT NULL,
  CONSTRAINT records_key PRIMARY KEY (namespace, record)
);

CREATE TABLE record_versions (
  position bigint NOT NULL,
  record bigint CONSTRAINT record_versions_have_a_record CHECK (record IS NOT NULL),
  at_ms bigint NOT NULL,
  expires_at_ms bigint,
  version integer NOT NULL,
  bytes integer NOT NULL,
  namespace text COLLATE "C" NOT NULL,
  ordinal text COLLATE "C",
  token text COLLATE "C" CONSTRAINT record_versions_have_a_token CHECK (token IS NOT NULL),
  writer text COLLATE "C" NOT NULL,
  contract text COLLATE "C",
  confidence json,
  sources json NOT NULL,
  marks json NOT NULL,
  parts json NOT NULL,
  proposal json,
  CONSTRAINT record_versions_key PRIMARY KEY (namespace, position)
);

CREATE INDEX record_versions_by_record ON record_versions (namespace, record, position) WHERE record IS NOT NULL;

CREATE INDEX record_versions_by_ordinal ON record_versions (namespace, ordinal) WHERE ordinal IS NOT NULL;

CREATE INDEX record_versions_by_token ON record_versions (namespace, token) WHERE token IS NOT NULL;

CREATE TABLE record_index (
  position bigint NOT NULL,
  record bigint NOT NULL,
  namespace text COLLATE "C" NOT NULL,
  hash text COLLATE "C" CONSTRAINT record_index_has_a_hash CHECK (hash IS NOT NULL),
  words text,
  lexemes tsvector GENERATED ALWAYS AS (to_tsvector('english', words)) STORED,
  CONSTRAINT record_index_key PRIMARY KEY (namespace, position)
);

CREATE INDEX record_index_by_hash ON record_index (namespace, hash) WHERE hash IS NOT NULL;

-- To lead with the namespace, this one would need an extension.
CREATE INDEX record_index_by_lexeme ON record_index USING gin (lexemes) WHERE lexemes IS NOT NULL;

CREATE TABLE loose_parts (
  position bigint NOT NULL,
  at_ms bigint NOT NULL,
  namespace text COLLATE "C" NOT NULL,
  agent text COLLATE "C" NOT NULL,
  CONSTRAINT loose_parts_key PRIMARY KEY (namespace, position)
);

CREATE TABLE reads (
  source bigint NOT NULL,
  message bigint NOT NULL,
  position bigint NOT NULL,
  namespace text COLLATE "C" NOT NULL,
  reader text COLLATE "C" NOT NULL,
  CONSTRAINT reads_key PRIMARY KEY (namespace, source, message, reader)
);

CREATE TABLE attempt_inputs (
  message bigint NOT NULL,
  namespace text COLLATE "C" NOT NULL,
  slot text COLLATE "C" NOT NULL,
  lease text COLLATE "C" NOT NULL,
  inputs json NOT NULL,
  CONSTRAINT attempt_inputs_key PRIMARY KEY (namespace, message, slot)
);

ALTER TABLE texts ADD COLUMN parts json;

ALTER TABLE texts ADD COLUMN name text COLLATE "C";

CREATE INDEX texts_by_name ON texts (namespace, name) WHERE name IS NOT NULL;
