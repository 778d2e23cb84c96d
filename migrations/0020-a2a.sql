ALTER TABLE agents ADD COLUMN a2a boolean NOT NULL DEFAULT false;

ALTER TABLE tasks ADD COLUMN changed_at_ms bigint;

CREATE TABLE task_answers (
  namespace text COLLATE "C" NOT NULL,
  task bigint NOT NULL,
  id text COLLATE "C" NOT NULL,
  position bigint NOT NULL,
  CONSTRAINT task_answers_key PRIMARY KEY (namespace, task, id)
);

CREATE INDEX messages_by_addressee ON messages (namespace, sender, addressee)
WHERE addressee IS NOT NULL AND reply_to IS NULL;
