# Two replicas on one durable Redis, behind nginx. See docs/operations.md.
#
#   ROLLWRIGHT_ADMIN_KEY=... docker compose -f deploy/compose.yaml up --build --detach

name: rollwright

x-common: &common
  restart: unless-stopped
  read_only: true
  security_opt: ["no-new-privileges:true"]
  ulimits:
    nofile: 65536
  logging:
    driver: local

x-replica: &replica
  <<: *common
  build: ..
  init: true
  cap_drop: [ALL]
  environment:
    ROLLWRIGHT_REDIS_URL: redis://redis:6379
    ROLLWRIGHT_TRUSTED_PROXIES: 172.29.20.2
    # Passed on from your shell or deploy/.env, where set.
    ROLLWRIGHT_ADMIN_KEY:
    ROLLWRIGHT_OPEN_SIGNUP:
    ROLLWRIGHT_RATE_LIMIT:
    ROLLWRIGHT_WORKERS:
    ROLLWRIGHT_ACCESS_LOG:
  # Not tmpfs: verifying a campaign copies its whole log there.
  volumes: [/tmp]
  stop_grace_period: 20s
  depends_on:
    redis: { condition: service_healthy }

services:
  proxy:
    <<: *common
    image: nginx:1.28-alpine
    user: nginx
    cap_drop: [ALL]
    command: [nginx, -g, "daemon off;"]
    volumes: ["./nginx.conf:/etc/nginx/nginx.conf:ro"]
    tmpfs: [/tmp]
    # Loopback unless you say otherwise, since this proxy has no TLS and tokens cross it.
    ports: ["${PUBLISH:-127.0.0.1:8000}:8080"]
    networks:
      front: { ipv4_address: 172.29.20.2 }
    depends_on:
      replica-1: { condition: service_healthy }
      replica-2: { condition: service_healthy }

  # Two services, so that one can be upgraded while the other answers. Their addresses are fixed
  # because nginx looks a name up only once.
  replica-1:
    <<: *replica
    networks:
      front: { ipv4_address: 172.29.20.11 }
      store:

  replica-2:
    <<: *replica
    networks:
      front: { ipv4_address: 172.29.20.12 }
      store:

  redis:
    <<: *common
    image: redis:7.4-alpine
    command: [redis-server, --appendonly, "yes", --appendfsync, always, --maxmemory-policy, noeviction]
    volumes: ["redis:/data"]
    # No password: only the replicas are on this network.
    networks: [store]
    stop_grace_period: 1m
    healthcheck:
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]
      interval: 5s
      # A large log takes a while to load.
      start_period: 10m

networks:
  front:
    ipam:
      config:
        - { subnet: 172.29.20.0/24, ip_range: 172.29.20.128/25, gateway: 172.29.20.1 }
  store:
    internal: true

volumes:
  redis:
