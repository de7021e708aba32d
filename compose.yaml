# The scaled set-up on one host. docs/operations.md shows how to make the .env file that it needs.

x-tabletop: &tabletop
  build: .
  restart: unless-stopped
  stop_grace_period: 20s
  # Any setting of docs/settings.md can go in there, such as TABLETOP_IDLE_SECONDS.
  env_file: .env
  environment:
    # PORT in .env chooses the port on the host. In the container it stays the same.
    PORT: "8000"
    DATABASE_URL: postgres://tabletop:${POSTGRES_PASSWORD:?put it in .env}@postgres:5432/tabletop
    REDIS_URL: redis://redis:6379/0
    TABLETOP_SECRET_KEY: ${TABLETOP_SECRET_KEY:?put it in .env}
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_started

services:
  web:
    <<: *tabletop
    command: [tabletop, serve, --host, 0.0.0.0, --workers, "2"]
    ports:
      - 127.0.0.1:${PORT:-8000}:8000

  worker:
    <<: *tabletop
    command: [tabletop, worker]
    # The image's check is for a web server.
    healthcheck:
      test: [CMD, tabletop, worker, --check]
      interval: 30s
      timeout: 15s
      start_period: 30s
      retries: 3

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: tabletop
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, tabletop]
      interval: 2s
      retries: 30

  redis:
    image: redis:7
    restart: unless-stopped
    # Nothing in Redis needs to survive.
    command: [redis-server, --save, ""]

volumes:
  postgres:
