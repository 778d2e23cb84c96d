-- What waits for a person, and the alerts that tell them.

CREATE TABLE inbox (
  position bigint NOT NULL,
  at_ms bigint NOT NULL,
  message bigint,
  namespace text COLLATE "C" NOT NULL,
  kind text COLLATE "C" NOT NULL,
  subject text COLLATE "C" NOT NULL,
  agent text COLLATE "C",
  teams json NOT NULL,
  facts json NOT NULL,
  CONSTRAINT inbox_key PRIMARY KEY (namespace, kind, subject)
);

CREATE INDEX inbox_by_age ON inbox (namespace, position, kind, subject) WHERE position IS NOT NULL;

CREATE TABLE alerts (
  position bigint NOT NULL,
  at_ms bigint NOT NULL,
  message bigint,
  namespace text COLLATE "C" NOT NULL,
  kind text COLLATE "C" NOT NULL,
  subject text COLLATE "C" NOT NULL,
  agent text COLLATE "C",
  teams json NOT NULL,
  facts json NOT NULL,
  CONSTRAINT alerts_key PRIMARY KEY (namespace, position, kind, subject)
);
