# PostgreSQL, an API node that runs no submitted code, and any number of workers. See docs/scaling.md.
name: emberjudge

x-node: &node
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 20s
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  depends_on:
    postgres:
      condition: service_healthy

x-database: &database
  EMBERJUDGE_DATABASE_URL: postgresql://emberjudge:${POSTGRES_PASSWORD:?set it in .env}@postgres/emberjudge

services:
  postgres:
    image: postgres:15-bookworm
    restart: unless-stopped
    environment:
      POSTGRES_USER: emberjudge
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    command: [postgres, -c, max_connections=300]
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, since the server that makes a new database listens only on its socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=emberjudge]
      interval: 5s
      start_period: 30s

  api:
    <<: *node
    command: [serve, --host, 0.0.0.0, --slots, "0"]
    environment:
      <<: *database
      EMBERJUDGE_ADMIN_TOKEN: ${EMBERJUDGE_ADMIN_TOKEN:?set it in .env}
      EMBERJUDGE_OPEN_REGISTRATION: ${EMBERJUDGE_OPEN_REGISTRATION:-true}
      # The reverse proxy's address as the container sees it. Only its X-Forwarded-* headers are believed.
      FORWARDED_ALLOW_IPS: ${FORWARDED_ALLOW_IPS:-127.0.0.1}
    ports: ["${LISTEN:-127.0.0.1:8000}:8000"]

  worker:
    <<: *node
    command: [worker, --slots, "${WORKER_SLOTS:-2}", --metrics-port, "9100", --metrics-host, 0.0.0.0]
    environment: *database
    healthcheck:
      test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://127.0.0.1:9100/metrics')"]
      interval: 10s
      timeout: 5s
      start_period: 30s

volumes:
  postgres:
