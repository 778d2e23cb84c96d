-- Only the namespace `default` has rows here: one for each namespace that its admins have asked for.
CREATE TABLE namespace_requests (
  at_ms bigint NOT NULL,
  namespace text COLLATE "C" NOT NULL,
  name text COLLATE "C" NOT NULL,
  kid text COLLATE "C" NOT NULL,
  actor text COLLATE "C" NOT NULL,
  CONSTRAINT namespace_requests_key PRIMARY KEY (namespace, name)
);

-- The position of the event whose body holds the endpoint. It moves when the hub's key is rotated.
ALTER TABLE webhooks ADD COLUMN endpoint bigint;

UPDATE webhooks SET endpoint = position;

ALTER TABLE webhooks ALTER COLUMN endpoint SET NOT NULL;
