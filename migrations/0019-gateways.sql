ALTER TABLE deliveries ADD COLUMN caller_kid text;
