-- Who holds and waits for each lock, and the lines of ordered keys. A row lasts only as long as what it describes.

CREATE TABLE lock_claims (
  request bigint NOT NULL,
  message bigint NOT NULL,
  asked_at_ms bigint NOT NULL,
  token bigint,
  item integer NOT NULL,
  priority integer NOT NULL,
  namespace text COLLATE "C" NOT NULL,
  lock text COLLATE "C" CONSTRAINT lock_claims_have_a_lock CHECK (lock IS NOT NULL),
  claimant text COLLATE "C" CONSTRAINT lock_claims_have_a_claimant CHECK (claimant IS NOT NULL),
  slot text COLLATE "C" NOT NULL,
  CONSTRAINT lock_claims_key PRIMARY KEY (namespace, request, item)
);

CREATE INDEX lock_claims_by_lock ON lock_claims (namespace, lock) WHERE lock IS NOT NULL;

CREATE INDEX lock_claims_by_claimant ON lock_claims (namespace, claimant) WHERE claimant IS NOT NULL;

CREATE TABLE lines (
  line bigint NOT NULL,
  front bigint NOT NULL,
  back bigint NOT NULL,
  namespace text COLLATE "C" NOT NULL,
  subject text COLLATE "C",
  slot text COLLATE "C" NOT NULL,
  priorities json NOT NULL,
  CONSTRAINT lines_key PRIMARY KEY (namespace, line)
);

CREATE INDEX lines_by_subject ON lines (namespace, subject) WHERE subject IS NOT NULL;

CREATE TABLE line_places (
  message bigint NOT NULL,
  line bigint NOT NULL,
  ahead bigint,
  behind bigint,
  priority integer NOT NULL,
  namespace text COLLATE "C" NOT NULL,
  slot text COLLATE "C" NOT NULL,
  CONSTRAINT line_places_key PRIMARY KEY (namespace, message, slot)
);
