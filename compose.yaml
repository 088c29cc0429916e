services:
  bot:
    build: .
    env_file: .env
    environment:
      # Wins over .env, where an empty or a host's path would put the database outside the volume.
      DATABASE_PATH: /data/spacebetween.sqlite3
    volumes:
      - data:/data
    restart: unless-stopped
    mem_limit: 512m
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    logging:
      driver: local

volumes:
  data:
