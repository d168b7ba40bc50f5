import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

const server = process.env.SOLVEYARD_URL ?? "http://127.0.0.1:3000";

export default defineConfig({
  plugins: [react()],
  build: {
    outDir: "../../dist/web",
    emptyOutDir: true,
    // The server's Content-Security-Policy allows no data: URLs.
    assetsInlineLimit: 0,
  },
  server: { proxy: { "/api/v1": server, "/admin": server } },
});
