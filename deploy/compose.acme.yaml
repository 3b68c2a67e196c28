# One instance that gets its own certificate from Let's Encrypt, whose terms you thereby accept, and no Caddy:
#   docker compose -f deploy/compose.yaml -f deploy/compose.acme.yaml up -d
services:
  site1:
    ports: ["443:8080", "80:8081"]
    environment:
      PASTIME_ACME: ${PASTIME_ACME:-on}
      # Docker may relay a visitor from an address in this network, with whatever header they wrote.
      PASTIME_TRUSTED_PROXIES: ""
  site2: { profiles: [unused] }
  caddy: { profiles: [unused] }
