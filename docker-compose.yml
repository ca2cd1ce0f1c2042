# The site on PostgreSQL and Redis, behind TLS. docs/operating.md says what to put in .env.

x-service: &service
  restart: unless-stopped
  logging: { driver: local } # Docker's default keeps every line, until the disk is full.

x-app: &app
  <<: *service
  build: .
  environment:
    SECRET_KEY: ${SECRET_KEY:?set SECRET_KEY in .env}
    DATABASE_URL: postgres://solitaire:${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}@postgres/solitaire
    REDIS_URL: redis://redis
    EMAIL_URL: ${EMAIL_URL:-}
    EMAIL_FROM: ${EMAIL_FROM:-}
    SOLITAIRE_URL: https://${DOMAIN:-localhost}
    SOLITAIRE_PROXY: "on"
    SOLITAIRE_PUBLIC_DIR: /public
    SOLITAIRE_LOG_LEVEL: info
  depends_on:
    migrate: { condition: service_completed_successfully }
    redis: { condition: service_healthy }

x-web: &web
  <<: *app
  command: serve --host 0.0.0.0 --no-worker --metrics-port 9100
  volumes:
    - public:/public
  ulimits:
    nofile: 65536
  healthcheck:
    test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
    interval: 10s
    start_period: 10m # The first start compiles the solver, and proves deals of every game.

services:
  proxy:
    <<: *service
    image: caddy:2
    ports: ["80:80", "443:443"]
    environment:
      DOMAIN: ${DOMAIN:-localhost}
      UPSTREAMS: web-1:8000 web-2:8000 web-3:8000
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
      - public:/var/cache/solitaire:ro
    healthcheck:
      test: [CMD, nc, -z, 127.0.0.1, "443"]
      interval: 10s
    depends_on:
      web-1: { condition: service_healthy }

  # To grow, add another, and add it to UPSTREAMS.
  web-1: *web
  web-2: *web
  web-3: *web

  worker:
    <<: *app
    command: worker
    volumes:
      - worker:/data
      - backups:/backups

  migrate:
    <<: *app
    command: migrate
    restart: "no"
    depends_on:
      postgres: { condition: service_healthy }

  postgres:
    <<: *service
    image: postgres:17
    shm_size: 256mb
    environment:
      POSTGRES_USER: solitaire
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, solitaire]
      interval: 5s

  # It carries only nudges, so it keeps nothing.
  redis:
    <<: *service
    image: redis:7
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

# Without IPv6 in here, Docker relays IPv6 visitors from one address, and they share its limits.
networks:
  default:
    enable_ipv6: true
    ipam:
      config:
        - subnet: fd52:104c:a2d5::/64

volumes:
  backups:
  certificates:
  database:
  public:
  worker:
