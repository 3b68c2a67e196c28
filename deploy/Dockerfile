# From the repository's root: docker build -f deploy/Dockerfile -t pastime .
# The image holds no PostgreSQL or Redis, so it needs DATABASE_URL and REDIS_URL.
FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -tags nodynamic -trimpath -ldflags "-s -w" -o /site ./cmd/site && scripts/notices >/NOTICES

FROM debian:stable-slim
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates tzdata && rm -rf /var/lib/apt/lists/* \
    && useradd --system --uid 10001 pastime && install -d -o pastime -m 700 /data
COPY --from=build /site /usr/local/bin/site
COPY --from=build /NOTICES /usr/share/doc/pastime/
USER pastime
# With PASTIME_ACME, 8080 speaks TLS and 8081 redirects: publish them with -p 443:8080 -p 80:8081.
ENV PASTIME_ADDR=0.0.0.0:8080 PASTIME_HTTP_ADDR=0.0.0.0:8081 PASTIME_DATA_DIR=/data
# Photos, the certificate, and the nightly backups in /data/backups.
VOLUME /data
EXPOSE 8080 8081
ENTRYPOINT ["site"]
