import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["src/**/*.test.{ts,tsx}"],
    environment: "happy-dom",
    pool: "threads",
    globalSetup: "testing/prepare.ts",
    setupFiles: ["fake-indexeddb/auto", "testing/page.ts"],
  },
  oxc: { jsx: { runtime: "automatic", importSource: "preact" } },
});
