-- What concerns no message, which is how the registry came about. A plain publish, claim or ack adds nothing to it.
CREATE INDEX events_by_type ON events (namespace, type, position) WHERE message IS NULL AND type <> 'seal.recorded';

-- What became of each message. Its own event is found by its position.
CREATE INDEX events_by_message ON events (namespace, message) WHERE message <> position;
