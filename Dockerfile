# Any Debian image with Node 20.19 or later will do.
ARG BASE_IMAGE=node:24-bookworm-slim

FROM ${BASE_IMAGE} AS build
# For SQLite, where its binary cannot be downloaded.
RUN apt-get update && apt-get install --yes --no-install-recommends g++ make python3
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts --no-audit --no-fund && npm rebuild better-sqlite3
COPY . .
RUN npm run build \
  && npm prune --omit=dev --ignore-scripts --no-audit --no-fund \
  && node --eval "new (require('better-sqlite3'))(':memory:')"

FROM ${BASE_IMAGE}
RUN apt-get update \
  && apt-get install --yes --no-install-recommends \
    chromium-headless-shell libegl1 libegl-mesa0 libgl1-mesa-dri libgles2 \
    ffmpeg fonts-dejavu-core fonts-droid-fallback tini \
  && rm -rf /var/lib/apt/lists/* \
  && useradd --create-home --uid 10001 playblast \
  && install --directory --owner playblast --group playblast /data \
  && ln -s /app/dist/server/cli/main.js /usr/local/bin/playblast
WORKDIR /app
COPY --from=build /app/package.json /app/openapi.yaml ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
COPY --from=build /app/examples examples
COPY --from=build /app/runtime runtime

# Docker's default seccomp profile blocks Chromium's own sandbox. docs/deployment.md says how to turn it on.
ENV NODE_ENV=production HOST=0.0.0.0 PORT=3000 PLAYBLAST_DATA=/data PLAYBLAST_CHROMIUM_SANDBOX=off
USER 10001
VOLUME /data
EXPOSE 3000
HEALTHCHECK --interval=30s --timeout=5s --start-period=60s \
  CMD ["node", "--eval", "fetch(`http://127.0.0.1:${process.env.PORT}/readyz`).then(({ ok }) => process.exit(ok ? 0 : 1))"]
# The init reaps the processes that a killed Chromium leaves.
ENTRYPOINT ["tini", "-s", "--", "playblast"]
CMD ["serve"]
