# The build bundles every workspace into dist/, so the image needs only that, its data files and the root's dependencies.
ARG NODE_VERSION=26

FROM node:${NODE_VERSION}-bookworm-slim AS build
WORKDIR /app
COPY . .
RUN npm ci --ignore-scripts --no-audit --no-fund \
  && npm run build \
  && npm prune --omit=dev --ignore-scripts --no-audit --no-fund

FROM node:${NODE_VERSION}-bookworm-slim
WORKDIR /app
ENV NODE_ENV=production SOLVEYARD_DATA=/data
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
COPY --from=build /app/examples examples
COPY --from=build /app/prisma prisma
RUN ln -s /app/dist/solveyard.js /usr/local/bin/solveyard && install -d -o node -g node /data
USER node
EXPOSE 3000
ENTRYPOINT ["solveyard"]
CMD ["up", "--host", "0.0.0.0"]
