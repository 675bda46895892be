# See docs/deploying.md. tests/processes/test_deployment.py runs these commands and health checks.

x-service: &service
  restart: unless-stopped
  logging:
    driver: json-file
    options: {max-size: 10m, max-file: "5"}

x-checks: &checks
  interval: 10s
  timeout: 5s
  retries: 3
  start_period: 2m

x-app: &app
  <<: *service
  build: {context: .., dockerfile: docker/Dockerfile}
  init: true
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  tmpfs: [/tmp]
  volumes: ["data:/data"]
  stop_grace_period: 30s
  environment:
    PUBLIC_URL: ${PUBLIC_URL:?set it in .env}
    DATABASE_URL: postgres://bullets:${POSTGRES_PASSWORD:?set it in .env}@postgres/bullets
    REDIS_URL: redis://redis:6379/0
    FORWARDED_ALLOW_IPS: "*" # web publishes no port, and the proxy overwrites what a client claims
    PULSE_FILE: /tmp/pulse
    LOG_LEVEL: ${LOG_LEVEL:-INFO}
    TIME_ZONE: ${TIME_ZONE:-UTC}
    SECRET_KEY: ${SECRET_KEY:-}
    EMAIL_URL: ${EMAIL_URL:-}
    EMAIL_FROM: ${EMAIL_FROM:-}
    WEBHOOKS_ALLOW_LOCAL: ${WEBHOOKS_ALLOW_LOCAL:-0}
  depends_on:
    postgres: {condition: service_healthy}
    redis: {condition: service_healthy}

x-pulse: &pulse
  <<: *checks
  test: [CMD-SHELL, "find /tmp/pulse -mmin -1 | grep -q ."]

services:
  web:
    <<: *app
    command: [crazy-bullets, serve, --host, 0.0.0.0, --port, "8000"]
    ulimits: {nofile: 65536} # one for each socket
    healthcheck:
      <<: *checks
      test: [CMD, python, -c, "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/ready/')"]

  worker:
    <<: *app
    command: [crazy-bullets, worker]
    healthcheck: *pulse

  beat:
    <<: *app
    command: [crazy-bullets, beat]
    healthcheck: *pulse

  proxy:
    <<: *service
    image: caddy:2-alpine
    # Caddy would take a trailing slash for the only path to serve.
    command: [sh, -c, 'PUBLIC_URL="$${PUBLIC_URL%/}" exec caddy run --config /etc/caddy/Caddyfile --adapter caddyfile']
    ports: ["80:80", "443:443", "443:443/udp"]
    ulimits: {nofile: 65536}
    environment:
      PUBLIC_URL: ${PUBLIC_URL}
      WEB: web 8000
      HEALTH_PORT: "2020"
      CADDY_OPTIONS: ${CADDY_OPTIONS:-}
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]
    depends_on:
      web: {condition: service_healthy}
    healthcheck:
      <<: *checks
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:2020/health/"]

  postgres:
    <<: *service
    image: postgres:17-alpine
    shm_size: 128m
    environment:
      POSTGRES_USER: bullets
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      <<: *checks
      # Over TCP: while it sets itself up, a passing server answers on the Unix socket.
      test: [CMD, pg_isready, -q, -h, 127.0.0.1, -U, bullets]

  redis:
    <<: *service
    image: redis:7-alpine
    # Keeps nothing: the database remembers what is due.
    command: [redis-server, --bind, 0.0.0.0, --port, "6379", --save, ""]
    healthcheck:
      <<: *checks
      test: [CMD-SHELL, "redis-cli -p 6379 ping | grep -q PONG"]

volumes:
  data:
  database:
  certificates:
