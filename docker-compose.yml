# A large venue. Put POSTGRES_PASSWORD, of letters and digits, in a file called .env beside this one.
x-deadbutton: &deadbutton
  build: .
  restart: unless-stopped
  init: true
  environment:
    DATABASE_URL: postgres://deadbutton:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}@postgres:5432/deadbutton
    REDIS_URL: redis://redis:6379/0
    DEADBUTTON_URL: ${DEADBUTTON_URL:-}
    DEADBUTTON_PUBLIC_URL: ${DEADBUTTON_PUBLIC_URL:-}
    DEADBUTTON_BACKUP_FOLDER: ${DEADBUTTON_BACKUP_FOLDER:-} # also add it to the volumes
    TZ: ${TZ:-UTC}
  volumes:
    - data:/data

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: deadbutton
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, deadbutton]
      interval: 5s
      retries: 12

  redis: # it carries hints and tasks only, so it keeps nothing
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, "", --appendonly, "no"]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

  server:
    <<: *deadbutton
    command: [deadbutton, serve, --host, 0.0.0.0, --port, "8000"]
    ports:
      - ${DEADBUTTON_LISTEN:-8000}:8000
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_started }
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/healthz', timeout=4)"]
      interval: 10s
      start_period: 60s

  worker:
    <<: *deadbutton
    command: [deadbutton, worker]
    depends_on:
      server: { condition: service_healthy }
    healthcheck:
      test: [CMD, deadbutton, worker, --check]
      interval: 30s
      start_period: 30s

  beat:
    <<: *deadbutton
    command: [deadbutton, worker, --beat]
    depends_on:
      server: { condition: service_healthy }

volumes:
  data:
  postgres:
