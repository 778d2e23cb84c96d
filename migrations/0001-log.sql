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
  at_ms bigint CONSTRAINT events_have_a_time CHECK (at_ms IS NOT NULL),
  message bigint,
  namespace text COLLATE "C" NOT NULL,
  type text COLLATE "C" NOT NULL,
  actor text COLLATE "C" NOT NULL,
  agent text COLLATE "C",
  contract text COLLATE "C",
  entry bytea NOT NULL,
  CONSTRAINT events_key PRIMARY KEY (namespace, position)
);

-- To the planner, a namespace that its statistics have not seen has one row, so any index that leads with the namespace
-- looks as good as the right one, and a probe may scan the whole namespace. That is why each secondary index is partial,
-- if only on a condition that is always true: it can then serve only the queries that name its column.
-- PostgreSQL 17 sees through that condition on a column declared NOT NULL, so such a column has a CHECK instead.
CREATE INDEX events_by_time ON events (namespace, at_ms) WHERE at_ms IS NOT NULL;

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
