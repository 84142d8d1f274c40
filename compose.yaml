# `docker compose up -d` serves the home network on port 8000.
# With SCOREKEEPER_DOMAIN=cards.example.com in a file named .env beside this one, it serves https instead.
name: scorekeeper

services:
  scorekeeper:
    build: .
    restart: unless-stopped
    ports:
      # With a domain, visitors must come through Caddy.
      - "${SCOREKEEPER_DOMAIN:+127.0.0.1:}${PORT:-8000}:8000"
    volumes:
      - data:/data
    environment:
      SCOREKEEPER_PUBLIC_URL: ${SCOREKEEPER_PUBLIC_URL:-${SCOREKEEPER_DOMAIN:+https://${SCOREKEEPER_DOMAIN}}}
      # Docker gives Caddy an address from one of these.
      SCOREKEEPER_TRUSTED_PROXIES: ${SCOREKEEPER_TRUSTED_PROXIES:-${SCOREKEEPER_DOMAIN:+10.0.0.0/8,172.16.0.0/12,192.168.0.0/16}}
      SCOREKEEPER_CONTACT:
      SCOREKEEPER_INVITE:
      SCOREKEEPER_KEEP_BACKUPS:
      SCOREKEEPER_HSTS:
      SCOREKEEPER_MAX_STREAMS:
      SCOREKEEPER_RATE_LIMITS:
      SCOREKEEPER_DEBUG:
      SCOREKEEPER_SECRET_KEY:
      SCOREKEEPER_LISTEN_URL:
      DATABASE_URL:
    logging: &rotated
      driver: local

  caddy:
    image: caddy:2
    scale: 0${SCOREKEEPER_DOMAIN:+1} # None without a domain.
    restart: unless-stopped
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - certificates:/data
    environment:
      SCOREKEEPER_DOMAIN: # Compose does not notice a change in the Caddyfile alone.
    configs:
      - source: caddyfile
        target: /etc/caddy/Caddyfile
    logging: *rotated

configs:
  caddyfile:
    content: |
      {
        # A link is a key, and Caddy's errors would quote the request.
        log {
          format filter {
            wrap json
            fields {
              request delete
            }
          }
        }
      }

      ${SCOREKEEPER_DOMAIN:-localhost} {
        reverse_proxy scorekeeper:8000
      }

volumes:
  data:
  certificates:
