-- Where to find what an erasure must remove.

CREATE TABLE business_keys (
  message bigint NOT NULL,
  namespace text COLLATE "C" NOT NULL,
  hash text COLLATE "C" CONSTRAINT business_keys_have_a_hash CHECK (hash IS NOT NULL),
  CONSTRAINT business_keys_key PRIMARY KEY (namespace, message)
);

CREATE INDEX business_keys_by_hash ON business_keys (namespace, hash) WHERE hash IS NOT NULL;
