services:
  playblast:
    build: .
    image: playblast
    ports:
      - "3000:3000"
    # Each is passed on from your shell or an .env file. With no token, the first start makes one and logs it.
    environment:
      - PLAYBLAST_TOKEN
      - PLAYBLAST_PUBLIC_URL
      - PLAYBLAST_TRUST_PROXY
      - PLAYBLAST_WEBHOOK_ALLOW
      - PLAYBLAST_WEBHOOK_SECRET
      - PLAYBLAST_CACHE_BYTES
      - PLAYBLAST_RENDER_SLOTS
    volumes:
      - data:/data
    restart: unless-stopped
    # Longer than PLAYBLAST_DRAIN_SECONDS.
    stop_grace_period: 30s
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true

volumes:
  data:
