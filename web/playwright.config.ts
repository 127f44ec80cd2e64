import { defineConfig } from "@playwright/test";

const PORT = 4719;
const SITE = process.env.SITE ?? "dist";

const chromium = { launchOptions: { executablePath: process.env.CHROMIUM || undefined } };
// This channel is Firefox as Mozilla ships it, driven by WebDriver BiDi. Playwright is pinned, as from
// 1.65 it sends a command that Firefox ESR 153 does not have.
const firefox = (firefoxUserPrefs: Record<string, boolean>) => ({
  browserName: "firefox" as const,
  channel: "moz-firefox",
  launchOptions: { executablePath: process.env.FIREFOX || undefined, firefoxUserPrefs },
});
const pages = { testDir: "tests", testIgnore: "webkit/**" };

export default defineConfig({
  projects: [
    { name: "chromium", ...pages, use: chromium },
    // Under a driver Firefox never optimises WebAssembly, unless it does so before each start, which takes seconds.
    { name: "firefox", ...pages, grepInvert: /@heavy/, use: firefox({}) },
    {
      name: "firefox-heavy",
      ...pages,
      grep: /@heavy/,
      use: firefox({ "javascript.options.wasm_baselinejit": false }),
    },
    { name: "webkit", testDir: "tests/webkit", timeout: 300_000 },
    { name: "bench", testDir: "bench", timeout: 600_000, use: chromium },
  ],
  timeout: 180_000,
  expect: { timeout: 40_000 },
  workers: 2,
  reporter: "list",
  use: {
    // A folder of its own shows that the site does not need the root of a server.
    baseURL: `http://localhost:${PORT}/some/folder/`,
    locale: "en-GB",
  },
  webServer: {
    // Vite's lock allows one preview of a project. It would clash with `serve`, and it outlives a killed server.
    command: `npx vite preview --config tests/vite.config.ts --bypass-lock --outDir "${SITE}" --base /some/folder/ --port ${PORT} --strictPort`,
    port: PORT,
  },
});
