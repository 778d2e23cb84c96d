-- The log itself. Every other table can be rebuilt from `events` and `bodies`.
-- Times are milliseconds since 1970 by the database's clock. Names compare as bytes, whatever the server's locale.

CREATE TABLE heads (
  namespace text COLLATE "C" NOT NULL,
  position bigint NOT NULL,
  frontier bytea NOT NULL,
  registry_position bigint NOT NULL,
  active_at_ms bigint NOT NULL,
  resumed_at_ms bigint NOT NULL,
  CONSTRAINT heads_key PRIMARY KEY (namespace)
) WITH (fillfactor = 10);

CREATE TABLE events (
  position bigint NOT NULL,
  at_ms bigint NOT NULL,
  message bigint,
  namespace text COLLATE "C" NOT NULL,
  type text COLLATE "C" NOT NULL,
  actor text COLLATE "C" NOT NULL,
  agent text COLLATE "C",
  entry bytea NOT NULL,
  CONSTRAINT events_key PRIMARY KEY (namespace, position)
);

CREATE INDEX events_by_time ON events (namespace, at_ms);

CREATE FUNCTION refuse_to_change_history() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE EXCEPTION 'The log is append-only: % on events is refused.', TG_OP;
END
$$;

CREATE TRIGGER events_are_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON events
FOR EACH STATEMENT EXECUTE FUNCTION refuse_to_change_history();

CREATE TABLE bodies (
  position bigint NOT NULL,
  namespace text COLLATE "C" NOT NULL,
  salt bytea NOT NULL,
  content bytea NOT NULL,
  CONSTRAINT bodies_key PRIMARY KEY (namespace, position)
);
