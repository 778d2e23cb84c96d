-- Where to find what an erasure must remove.

CREATE TABLE business_keys (
  message bigint NOT NULL,
  namespace text COLLATE "C" NOT NULL,
  hash text COLLATE "C" CONSTRAINT business_keys_have_a_hash CHECK (hash IS NOT NULL),
  CONSTRAINT business_keys_key PRIMARY KEY (namespace, message)
);

CREATE INDEX business_keys_by_hash ON business_keys (namespace, hash) WHERE hash IS NOT NULL;

CREATE TABLE erased_messages (
  message bigint NOT NULL,
  position bigint NOT NULL,
  namespace text COLLATE "C" NOT NULL,
  CONSTRAINT erased_messages_key PRIMARY KEY (namespace, message)
);

CREATE TABLE texts (
  position bigint NOT NULL,
  message bigint,
  namespace text COLLATE "C" NOT NULL,
  owner text COLLATE "C",
  CONSTRAINT texts_key PRIMARY KEY (namespace, position)
);

CREATE INDEX texts_by_message ON texts (namespace, message) WHERE message IS NOT NULL;

CREATE INDEX texts_by_owner ON texts (namespace, owner) WHERE owner IS NOT NULL;

CREATE TABLE erasures (
  position bigint NOT NULL,
  request bigint NOT NULL,
  run bigint NOT NULL,
  namespace text COLLATE "C" NOT NULL,
  messages json,
  CONSTRAINT erasures_key PRIMARY KEY (namespace, position)
);

CREATE TABLE retained_messages (
  message bigint NOT NULL,
  admitted_at_ms bigint NOT NULL,
  namespace text COLLATE "C" NOT NULL,
  contract text COLLATE "C" CONSTRAINT retained_messages_have_a_contract CHECK (contract IS NOT NULL),
  CONSTRAINT retained_messages_key PRIMARY KEY (namespace, message)
);

CREATE INDEX retained_messages_by_age ON retained_messages (namespace, contract, admitted_at_ms, message) WHERE contract IS NOT NULL;
