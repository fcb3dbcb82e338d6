# Copy example.env to .env beside this file, fill it in, and run: docker compose up -d --build
name: codebreaker

x-site: &site
  build:
    context: ..
    dockerfile: deploy/Dockerfile
    pull: true
  restart: unless-stopped
  logging: &rotated { driver: local } # Docker's usual log grows for ever.
  environment:
    ALLOWED_HOSTS: ${SITE_NAME:?Set SITE_NAME in deploy/.env}
    SECRET_KEY: ${SECRET_KEY:?Set SECRET_KEY in deploy/.env}
    SECRET_KEY_FALLBACKS: ${SECRET_KEY_FALLBACKS:-}
    CODEBREAKER_HTTPS: "on"
    CODEBREAKER_WEB_PROCESSES: ${CODEBREAKER_WEB_PROCESSES:-2}
    CODEBREAKER_BACKUPS: ${CODEBREAKER_BACKUPS:-}
    DATABASE_URL: postgres://codebreaker:${POSTGRES_PASSWORD}@postgres/codebreaker
    REDIS_URL: redis://redis:6379/0
    EMAIL_URL: ${EMAIL_URL:-}
    CODEBREAKER_LOG_REQUESTS: ${CODEBREAKER_LOG_REQUESTS:-}
    EMAIL_FROM: ${EMAIL_FROM:-}
    CODEBREAKER_OIDC_ISSUER: ${CODEBREAKER_OIDC_ISSUER:-}
    CODEBREAKER_OIDC_CLIENT_ID: ${CODEBREAKER_OIDC_CLIENT_ID:-}
    CODEBREAKER_OIDC_CLIENT_SECRET: ${CODEBREAKER_OIDC_CLIENT_SECRET:-}
    CODEBREAKER_OIDC_NAME: ${CODEBREAKER_OIDC_NAME:-}
    CODEBREAKER_CONTACT: ${CODEBREAKER_CONTACT:-}
    CODEBREAKER_FAULT_MAIL: ${CODEBREAKER_FAULT_MAIL:-}
    CODEBREAKER_PUSH_SERVICES: ${CODEBREAKER_PUSH_SERVICES:-}
  volumes:
    - site:/home/site/data # The backups, their record, and the static files.
  depends_on:
    migrate: { condition: service_completed_successfully }
    redis: { condition: service_started }

services:
  proxy:
    image: caddy:2
    pull_policy: always
    restart: unless-stopped
    logging: *rotated
    ports: ["80:80", "443:443", "443:443/udp"]
    networks: [default, edge]
    environment:
      SITE_NAME: ${SITE_NAME}
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

  # Only the proxy may reach it, because it believes the proxy's headers. So it publishes no port.
  web:
    <<: *site
    deploy:
      replicas: ${CODEBREAKER_WEB_PROCESSES:-2}
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request as r; r.urlopen("http://127.0.0.1:8000/healthz?only=database")

  worker:
    <<: *site
    command: [worker]

  beat:
    <<: *site
    command: [beat]

  migrate:
    <<: *site
    command: [prepare]
    restart: "no"
    depends_on:
      postgres: { condition: service_healthy }

  postgres:
    # Another Debian may sort text differently, which would spoil the indexes.
    image: postgres:17-trixie
    pull_policy: always
    restart: unless-stopped
    logging: *rotated
    # The details of an error quote whole rows and statements, with their secrets.
    command: [-c, log_error_verbosity=terse, -c, log_min_error_statement=panic]
    environment:
      POSTGRES_USER: codebreaker
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in deploy/.env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=codebreaker]
      interval: 3s
      retries: 20

  redis:
    image: redis:8
    pull_policy: always
    restart: unless-stopped
    logging: *rotated
    command: [redis-server, --save, ""]

networks:
  # Without IPv6 of its own, the proxy would see every IPv6 visitor as Docker's gateway.
  edge:
    enable_ipv6: true
    ipam:
      config:
        - subnet: fd7c:0deb:4ea6::/64

volumes:
  certificates:
  database:
  site:
