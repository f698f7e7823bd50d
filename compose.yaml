# The service on one x86-64 machine; see docs/deployment.md.
name: rugwatch

x-rugwatch: &rugwatch
  build: .
  platform: linux/amd64
  restart: unless-stopped
  # Time to remove the sandboxes and stop the engine.
  stop_grace_period: 90s

x-registries: &registries
  RUGWATCH_NPM_REGISTRY:
  RUGWATCH_PYPI_INDEX:
  RUGWATCH_MCP_REGISTRY:
  HTTPS_PROXY:
  NO_PROXY:

x-ready: &ready
  test: [CMD, python3, -c, "import urllib.request as u; u.urlopen('http://127.0.0.1:8080/q/health/ready')"]
  interval: 15s
  timeout: 10s

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: rugwatch
      POSTGRES_PASSWORD: ${RUGWATCH_DB_PASSWORD:?set it to a new secret, such as the output of openssl rand -hex 32}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the server that initialises the database listens on a unix socket only.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=rugwatch]
      interval: 5s
      start_period: 1m

  api:
    <<: *rugwatch
    environment:
      <<: *registries
      RUGWATCH_ROLES: api,watcher
      RUGWATCH_DB_URL: postgresql://rugwatch:${RUGWATCH_DB_PASSWORD-}@postgres:5432/rugwatch
      RUGWATCH_WORKER_DB_PASSWORD: ${RUGWATCH_WORKER_DB_PASSWORD:?set it to a new secret, such as the output of openssl rand -hex 32}
      RUGWATCH_ADMIN_TOKEN: ${RUGWATCH_ADMIN_TOKEN:?set it to a new secret, such as the output of openssl rand -hex 32}
      RUGWATCH_PUBLIC_URL: ${RUGWATCH_PUBLIC_URL:-http://127.0.0.1:${RUGWATCH_PORT:-8080}}
      RUGWATCH_DISCLOSURE:
      RUGWATCH_POLL_INTERVAL:
      RUGWATCH_MCP_FOLLOW:
    ports:
      - 127.0.0.1:${RUGWATCH_PORT:-8080}:8080
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    tmpfs: [/tmp]
    volumes:
      - api:/var/lib/rugwatch
    depends_on:
      postgres:
        condition: service_healthy
    healthcheck:
      <<: *ready
      start_period: 2m

  # Runs untrusted code, so it gets neither the owner's password nor the admin token.
  worker:
    <<: *rugwatch
    user: "0:0"
    privileged: true
    environment:
      <<: *registries
      RUGWATCH_ROLES: worker
      RUGWATCH_DB_URL: postgresql://rugwatch_worker:${RUGWATCH_WORKER_DB_PASSWORD-}@postgres:5432/rugwatch
    volumes:
      - worker:/var/lib/rugwatch
    depends_on:
      api:
        condition: service_healthy
    healthcheck:
      <<: *ready
      # The first start builds the sandbox image.
      start_period: 30m

volumes:
  postgres:
  api:
  worker:
