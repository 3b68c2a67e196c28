# Two instances behind Caddy. Set DOMAIN, POSTGRES_PASSWORD and REDIS_PASSWORD (letters and digits) in deploy/.env.
# Any of the site's own settings may go there too, apart from PASTIME_ADDR and PASTIME_DATA_DIR, which this file
# relies on, and PASTIME_ACME, which takes compose.acme.yaml. It needs Docker 27 and Compose 2.24, or newer.
name: pastime

x-site: &site
  build: { context: .., dockerfile: deploy/Dockerfile }
  restart: unless-stopped
  stop_grace_period: 30s
  env_file: [{ path: .env, required: false }]
  # These would override env_file, so each is only a default for the variable of its own name.
  environment:
    DATABASE_URL: ${DATABASE_URL:-postgres://pastime:${POSTGRES_PASSWORD:?}@postgres/pastime}
    REDIS_URL: ${REDIS_URL:-redis://pastime:${REDIS_PASSWORD:?}@state}
    REDIS_CACHE_URL: ${REDIS_CACHE_URL:-redis://pastime:${REDIS_PASSWORD:?}@cache}
    PASTIME_URL: ${PASTIME_URL:-https://${DOMAIN:?}}
    PASTIME_TRUSTED_PROXIES: ${PASTIME_TRUSTED_PROXIES:-172.30.7.0/24,fd6b:3c1e:9a07::/64}
    PASTIME_METRICS_ADDR: ${PASTIME_METRICS_ADDR:-0.0.0.0:9464} # not published
  # The volume holds the nightly backups (/data/backups) as well as the photos, so `down -v` deletes them too.
  # To keep them elsewhere, add a folder that user 10001 owns, such as /mnt/backups/pastime:/data/backups.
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

  # Nobody can sign in as the default user, but Redis replays its append-only file with that user's rights.
  state:
    image: redis:7
    restart: unless-stopped
    command: >-
      redis-server --appendonly yes --maxmemory-policy noeviction
      --user default off "~*" "&*" +@all
      --user pastime on ">${REDIS_PASSWORD:?}" "~*" "&*" +@all -keys -flushall -flushdb
    volumes: [state:/data]

  cache:
    image: redis:7
    restart: unless-stopped
    command: >-
      redis-server --save "" --maxmemory 256mb --maxmemory-policy allkeys-lru
      --user default off "~*" "&*" +@all
      --user pastime on ">${REDIS_PASSWORD:?}" "~*" "&*" +@all -keys -flushall -flushdb

networks:
  default:
    # Without IPv6 here, Docker relays IPv6 visitors from its own address, and they all share one rate limit.
    enable_ipv6: true
    ipam: { config: [{ subnet: 172.30.7.0/24 }, { subnet: "fd6b:3c1e:9a07::/64" }] }

volumes: { photos: {}, caddy: {}, postgres: {}, state: {} }
