# Two instances behind Caddy. Set DOMAIN, POSTGRES_PASSWORD and REDIS_PASSWORD (letters and digits) in deploy/.env.
name: pastime

x-site: &site
  build: { context: .., dockerfile: deploy/Dockerfile }
  restart: unless-stopped
  stop_grace_period: 30s
  environment:
    DATABASE_URL: postgres://pastime:${POSTGRES_PASSWORD:?}@postgres/pastime
    REDIS_URL: redis://pastime:${REDIS_PASSWORD:?}@state
    REDIS_CACHE_URL: redis://pastime:${REDIS_PASSWORD:?}@cache
    PASTIME_URL: https://${DOMAIN:?}
    PASTIME_TRUSTED_PROXIES: 172.30.7.0/24
    PASTIME_METRICS_ADDR: 0.0.0.0:9464 # not published
  volumes: [photos:/data]
  depends_on:
    postgres: { condition: service_healthy }
    state: { condition: service_started }

services:
  site1: *site
  site2: *site

  caddy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    environment: { DOMAIN: "${DOMAIN:?}", SITES: "site1:8080 site2:8080" }
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "caddy:/data"]

  postgres:
    image: postgres:17
    restart: unless-stopped
    command: postgres -c jit=off -c log_error_verbosity=terse
    environment: { POSTGRES_USER: pastime, POSTGRES_PASSWORD: "${POSTGRES_PASSWORD:?}" }
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck: { test: pg_isready -h 127.0.0.1 -U pastime, interval: 2s, retries: 30 }

  state:
    image: redis:7
    restart: unless-stopped
    command: >-
      redis-server --appendonly yes --maxmemory-policy noeviction --user default off
      --user pastime on ">${REDIS_PASSWORD:?}" "~*" "&*" +@all -keys -flushall -flushdb
    volumes: [state:/data]

  cache:
    image: redis:7
    restart: unless-stopped
    command: >-
      redis-server --save "" --maxmemory 256mb --maxmemory-policy allkeys-lru --user default off
      --user pastime on ">${REDIS_PASSWORD:?}" "~*" "&*" +@all -keys -flushall -flushdb

networks:
  default:
    ipam: { config: [{ subnet: 172.30.7.0/24 }] }

volumes: { photos: {}, caddy: {}, postgres: {}, state: {} }
