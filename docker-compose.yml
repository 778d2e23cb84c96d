# A hub on PostgreSQL, at http://127.0.0.1:4700.
#
#   docker compose up --detach --wait
#
# The first start writes the admin's key to the hub's volume. Use it where it is, or copy it out:
#
#   docker compose exec hub spine events
#   docker compose cp hub:/data/admin.key.json admin.key.json
#
# Back the two volumes up together: a hub does not start on this database without the key in hub-data.
# Both passwords are set at the first start. SPINE_DATABASE_PASSWORD goes into a URL, so keep it to letters and digits.
name: spine

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-postgres}
      SPINE_DATABASE_PASSWORD: ${SPINE_DATABASE_PASSWORD:-spine}
    configs:
      - source: create-database
        target: /docker-entrypoint-initdb.d/spine.sql
    volumes:
      - postgres-data:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the server that runs the first start's scripts already answers on its Unix socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=spine]
      interval: 2s
      retries: 30

  hub:
    build: .
    restart: unless-stopped
    depends_on:
      postgres:
        condition: service_healthy
    environment:
      DATABASE_URL: postgres://spine:${SPINE_DATABASE_PASSWORD:-spine}@postgres:5432/spine
    ports:
      - 127.0.0.1:4700:4700
    volumes:
      - hub-data:/data
    # The hub gives the calls under way ten seconds, which is all that Docker would give the hub.
    stop_grace_period: 20s

configs:
  # The hub needs no superuser: it gets a plain role that owns one database.
  create-database:
    content: |
      \getenv password SPINE_DATABASE_PASSWORD
      CREATE ROLE spine LOGIN PASSWORD :'password';
      CREATE DATABASE spine OWNER spine;

volumes:
  postgres-data:
  hub-data:
