# Set SOLVEYARD_TOKEN first, here or in a .env file: the API refuses to start without it. See docs/deploying.md.
name: solveyard

x-solveyard: &solveyard
  build: .
  init: true
  restart: unless-stopped
  environment:
    DATABASE_URL: postgresql://solveyard@postgres:5432/solveyard
    # The password stays out of the URL, where characters such as / and # would need escaping.
    PGPASSWORD: ${POSTGRES_PASSWORD:-solveyard}
    REDIS_URL: redis://redis:6379
    SOLVEYARD_TOKEN: ${SOLVEYARD_TOKEN:-}
    SOLVEYARD_WEBHOOK_URL: ${SOLVEYARD_WEBHOOK_URL:-}
    SOLVEYARD_WEBHOOK_SECRET: ${SOLVEYARD_WEBHOOK_SECRET:-}
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_healthy

x-checks: &checks
  interval: 5s
  timeout: 5s
  retries: 5
  start_period: 30s

services:
  postgres:
    image: postgres:17-bookworm
    restart: unless-stopped
    command: [postgres, -c, shared_buffers=512MB, -c, max_wal_size=4GB]
    shm_size: 256mb
    environment:
      POSTGRES_USER: solveyard
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-solveyard}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      <<: *checks
      # Over TCP, because the server that sets up a new volume answers on the socket alone.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, solveyard]

  redis:
    image: redis:7-bookworm
    restart: unless-stopped
    command: [redis-server, --appendonly, "yes", --maxmemory-policy, noeviction]
    volumes:
      - redis:/data
    healthcheck:
      <<: *checks
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]

  api:
    <<: *solveyard
    command: [api, --host, 0.0.0.0]
    ports:
      - ${SOLVEYARD_PUBLISH:-127.0.0.1:3000}:3000
    healthcheck:
      <<: *checks
      test: [CMD, node, --eval, "fetch('http://127.0.0.1:3000/readyz').then(({ ok }) => process.exit(ok ? 0 : 1))"]

  # Scale with `docker compose up --scale worker=4`.
  worker:
    <<: *solveyard
    command: [worker, --workers, "${WORKER_PROCESSES:-1}"]
    deploy:
      replicas: 2
    healthcheck:
      <<: *checks
      # A worker listens on no port, so this asks whether its heartbeat reaches the store.
      test:
        - CMD
        - node
        - --eval
        - |
          const headers = { Authorization: "Bearer " + process.env.SOLVEYARD_TOKEN };
          fetch("http://api:3000/api/v1/workers", { headers })
            .then((response) => response.json())
            .then(({ items }) => process.exit(items.some((w) => w.online && w.hostname === os.hostname()) ? 0 : 1));

volumes:
  postgres:
  redis:
