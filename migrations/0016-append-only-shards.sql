-- Citus leaves a trigger off the shards if it fires on TRUNCATE at all, so that has one of its own.
DROP TRIGGER events_are_append_only ON events;

CREATE TRIGGER events_are_append_only BEFORE UPDATE OR DELETE ON events
FOR EACH STATEMENT EXECUTE FUNCTION refuse_to_change_history();

CREATE TRIGGER events_are_never_truncated BEFORE TRUNCATE ON events
FOR EACH STATEMENT EXECUTE FUNCTION refuse_to_change_history();
