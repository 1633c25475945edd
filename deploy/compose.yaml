# Middleground on PostgreSQL and Redis, behind nginx. docs/deployment.md has the steps.
name: middleground

services:
  app:
    build: ..
    command: [serve, --host, 0.0.0.0, --workers, "${WORKERS:-2}"]
    environment:
      MIDDLEGROUND_URL: ${MIDDLEGROUND_URL:?such as https://decide.example.org}
      MIDDLEGROUND_SECRET_KEY: ${MIDDLEGROUND_SECRET_KEY:?openssl rand -hex 32}
      DATABASE_URL: postgres://middleground:${POSTGRES_PASSWORD:?openssl rand -hex 16}@postgres/middleground
      REDIS_URL: redis://redis:6379/0
      # The app's port is not published, so every request has come through nginx.
      FORWARDED_ALLOW_IPS: "*"
      ALLOWED_HOSTS: ${ALLOWED_HOSTS:-}
      NOTIFY_ORIGINS: ${NOTIFY_ORIGINS:-}
      TMDB_TOKEN: ${TMDB_TOKEN:-}
      TMDB_COUNTRIES: ${TMDB_COUNTRIES:-}
    volumes: [data:/data]
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_healthy}
    restart: unless-stopped

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: middleground
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, middleground]
      interval: 5s
      retries: 20
    restart: unless-stopped

  redis:
    image: redis:7
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s
    restart: unless-stopped

  nginx:
    image: nginx:stable
    ports: ["80:80", "443:443"]
    volumes:
      - ./nginx.conf:/etc/nginx/conf.d/default.conf:ro
      - ./certs:/etc/nginx/certs:ro
      - ./acme:/var/www/acme:ro
    depends_on:
      # nginx looks up the app's address only when it starts.
      app: {condition: service_started, restart: true}
    restart: unless-stopped

networks:
  default:
    # Without it Docker relays IPv6 visitors, who then all have the gateway's address.
    enable_ipv6: true

volumes:
  data:
  postgres:
