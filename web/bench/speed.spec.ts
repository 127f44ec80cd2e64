// Run after `web/build` and `cargo build --release`: see docs/performance.md.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, open, ROOT, test } from "../tests/site";

const RUNS = Number(process.env.RUNS ?? 3);

// The Chinese words are the larger.
test("bytes fetched before the first answer", async ({ page }) => {
  await page.addInitScript(() => Object.defineProperty(navigator, "languages", { value: ["zh-CN"] }));
  const fetched = new Set<string>();
  page
    .context()
    .on("request", (request) => fetched.add(new URL(request.url()).pathname.split("/folder/")[1] ?? ""));
  await open(page);
  await expect(page.locator(".verdict")).toBeVisible();
  let total = 0;
  for (const file of fetched) {
    const size = gzipSync(readFileSync(join(ROOT, "web/dist", file))).length / 1024;
    console.log(`${basename(file).padEnd(36)} ${size.toFixed(1).padStart(6)} KiB gzipped`);
    total += size;
  }
  console.log(`${"in all".padEnd(36)} ${total.toFixed(1).padStart(6)} KiB`);
  expect(total).toBeLessThanOrEqual(600);
});

test("sequences, against one native thread with the portable kernel", async ({ page }) => {
  const rows = readFileSync(join(ROOT, "cli/tests/data/sequences.tsv"), "utf8").trim().split("\n").slice(2);
  for (const [game = "", to, last] of rows.map((row) => row.split("\t"))) {
    const p = `${game} ${to}`;
    const [ours, native] = [[] as number[], [] as number[]];
    for (let run = 0; run < RUNS; run++) {
      let start = performance.now();
      const env = { SPRAGUE_KERNEL: "portable" };
      const words = ["table", game, "--to", `${to}`, "--summary", "--threads", "1"];
      execFileSync(join(ROOT, "target/release/sprague"), words, { env });
      native.push(performance.now() - start);

      await open(page, { p: "0", seconds: "600" });
      await expect(page.getByText("The second player wins")).toBeVisible();
      start = performance.now();
      // Two equal heaps have no winning move, so only the sequence is computed.
      await page.getByLabel("Position").fill(`${p} ${to}`);
      await page.waitForFunction(
        (text) => document.querySelector(".columns th[scope=row]")?.textContent?.includes(text),
        p,
        { timeout: 0 },
      );
      ours.push(performance.now() - start);
      await expect(page.locator(".columns tbody .number").first()).toHaveText(`${last}`);
    }
    const [a, b] = [Math.min(...ours) / 1000, Math.min(...native) / 1000];
    console.log(
      `${p.padEnd(16)} page ${a.toFixed(2)} s, native ${b.toFixed(2)} s, ratio ${(a / b).toFixed(1)}`,
    );
  }
});
