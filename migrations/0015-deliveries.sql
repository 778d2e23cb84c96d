ALTER TABLE deliveries ADD COLUMN lapsed boolean NOT NULL DEFAULT false;

-- A claim passes over the index entries of settled deliveries until a vacuum removes them. By default that would wait
-- for a fifth of the table to change, and the table keeps every delivery.
ALTER TABLE deliveries SET (
  autovacuum_vacuum_scale_factor = 0.002,
  autovacuum_vacuum_threshold = 20000,
  vacuum_index_cleanup = on
);
