// Starts the dashboard in the page.
import { QueryCache, QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { isPassing, isUnauthorised } from "./api/client.ts";
import { App } from "./app.tsx";
import { ME_QUERY } from "./people/me.ts";
import "./styles/index.css";

const client: QueryClient = new QueryClient({
  // A sign-in can be revoked at any time, and the first refused request shows it.
  queryCache: new QueryCache({ onError: (error) => isUnauthorised(error) && client.invalidateQueries(ME_QUERY) }),
  defaultOptions: {
    // The server is often on this machine, so the browser's idea of being offline says nothing about it.
    queries: { networkMode: "always", retry: (failures, error) => failures < 1 && isPassing(error) },
    mutations: { networkMode: "always" },
  },
});

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <QueryClientProvider client={client}>
      <App />
    </QueryClientProvider>
  </StrictMode>,
);
