# Everything in one container, with SQLite in a volume.
#   docker compose -f deploy/compose.yaml up --build
name: dealsift

services:
  gateway:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    ports:
      - 127.0.0.1:8000:8000
    environment:
      DEALSIFT_ALLOW_NETWORKS: ${DEALSIFT_ALLOW_NETWORKS:-}
      DEALSIFT_CHANNELS: ${DEALSIFT_CHANNELS:-}
      DEALSIFT_CRAWL_DELAY: ${DEALSIFT_CRAWL_DELAY:-}
      DEALSIFT_WATCH_INTERVAL: ${DEALSIFT_WATCH_INTERVAL:-}
      FORWARDED_ALLOW_IPS: ${FORWARDED_ALLOW_IPS:-127.0.0.1}
    volumes:
      - data:/data
    restart: unless-stopped
    stop_grace_period: 45s
    init: true
    logging: {driver: local} # It rotates, where the default fills the disk.
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

volumes:
  data:
