FROM node:24-bookworm-slim AS build
WORKDIR /app
COPY package.json package-lock.json .npmrc ./
# Without scripts, because `prepare` would compile, and the sources come later so that this layer stays cached.
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY tsconfig.json tsconfig.build.json ./
COPY apps apps
COPY libs libs
COPY schemas schemas
# TypeScript is also an optional peer of @nestjs/graphql, so --omit=dev alone would keep it.
RUN npm run build && npm prune --omit=dev --omit=optional --ignore-scripts --no-audit --no-fund

FROM node:24-bookworm-slim
ENV NODE_ENV=production
WORKDIR /app
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
COPY package.json ./
COPY migrations migrations
RUN chmod +x dist/apps/cli/main.js \
  && ln -s /app/dist/apps/cli/main.js /usr/local/bin/spine \
  && install -d -o node -g node -m 700 /data

# The image's `node` user, by number so that an orchestrator can tell that it is not root.
USER 1000:1000
# The hub's keys, and the embedded database where DATABASE_URL is not set.
VOLUME /data
# For commands that are run inside the container.
ENV SPINE_KEY=/data/admin.key.json
EXPOSE 4700
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
  CMD ["node", "-e", "fetch('http://127.0.0.1:4700/readyz').then((r) => process.exit(r.ok ? 0 : 1), () => process.exit(1))"]

# No shell and no npm in between, so SIGTERM reaches the hub and it finishes the calls under way.
ENTRYPOINT ["spine"]
CMD ["serve", "--host", "0.0.0.0", "--data", "/data"]
