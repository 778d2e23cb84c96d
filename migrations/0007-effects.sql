-- What handlers do outside the hub. Names, inputs and receipts are in `bodies`, where they can be erased.

CREATE TABLE effects (
  message bigint CONSTRAINT effects_have_a_message CHECK (message IS NOT NULL),
  position bigint NOT NULL,
  intent bigint NOT NULL,
  receipt bigint,
  idempotent boolean NOT NULL,
  namespace text COLLATE "C" NOT NULL,
  key text COLLATE "C" NOT NULL,
  slot text COLLATE "C" NOT NULL,
  id text COLLATE "C" NOT NULL,
  contract text COLLATE "C" NOT NULL,
  agent text COLLATE "C" NOT NULL,
  state text COLLATE "C" NOT NULL,
  resolved_by text COLLATE "C",
  CONSTRAINT effects_key PRIMARY KEY (namespace, key)
) WITH (fillfactor = 90);

CREATE INDEX effects_by_message ON effects (namespace, message) WHERE message IS NOT NULL;

CREATE TABLE effect_intents (
  position bigint NOT NULL,
  at_ms bigint NOT NULL,
  receipt bigint,
  idempotent boolean NOT NULL,
  namespace text COLLATE "C" NOT NULL,
  key text COLLATE "C" NOT NULL,
  lease text COLLATE "C" NOT NULL,
  agent text COLLATE "C" NOT NULL,
  CONSTRAINT effect_intents_key PRIMARY KEY (namespace, key, lease)
) WITH (fillfactor = 90);
