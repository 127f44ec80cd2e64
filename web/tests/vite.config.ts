// The server of the tests, which load the page hundreds of times.

import { defineConfig } from "vite";

export default defineConfig({
  // A test has a cache of its own. Vite compresses each reply anew, unless it names an encoding.
  preview: { headers: { "Cache-Control": "max-age=3600", "Content-Encoding": "identity" } },
});
