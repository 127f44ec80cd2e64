import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test as base, expect, type Page } from "@playwright/test";

export { expect };
export const ROOT = resolve(import.meta.dirname, "../..");
/** For a test that computes for seconds, and so needs optimised WebAssembly. */
export const HEAVY = { tag: "@heavy" };
const DOWNLOADS = join(ROOT, "web/test-results", `downloads-${process.pid}`);

/** Every test also fails on an uncaught error, a dialog, or a request that leaves the site. */
export const test = base.extend({
  launchOptions: [
    ({ launchOptions }, use) => use({ ...launchOptions, downloadsPath: DOWNLOADS }),
    { scope: "worker" },
  ],
  page: async ({ page, baseURL, browserName, colorScheme }, use) => {
    // Firefox cannot be told what the system prefers, so it gets the user's own choice.
    if (browserName === "firefox" && colorScheme === "dark") {
      await page.addInitScript(
        () => location.protocol === "http:" && localStorage.setItem("sprague.theme", "dark"),
      );
    }
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on("dialog", (dialog) => faults.push(dialog.message()));
    page.context().on("request", (request) => {
      if (!request.url().startsWith(baseURL ?? "") && !request.url().startsWith("blob:"))
        faults.push(request.url());
    });
    await use(page);
    expect(faults).toEqual([]);
  },
});

let links = 0;

/** Each link has a query of its own. A browser does not load the page again for a new fragment alone. */
export function linkTo(fields: Record<string, string>) {
  const pairs = Object.entries(fields).map(([field, value]) => `${field}=${encodeURIComponent(value)}`);
  return `index.html?${links++}#${pairs.join("&")}`;
}

/** Follows a link to the page, as from another site. */
export async function open(page: Page, fields: Record<string, string> = {}) {
  await page.goto(linkTo(fields));
}

export function example(name: string) {
  return readFileSync(join(ROOT, "examples", name), "utf8");
}

/** Runs the command line beside the files that the page would have. */
export function sprague(words: string[], { rules = "", graph = "", input = "" as string | Buffer } = {}) {
  const cwd = mkdtempSync(join(tmpdir(), "sprague-"));
  writeFileSync(join(cwd, "rules.lua"), rules);
  writeFileSync(join(cwd, "graph.txt"), graph);
  const options = { cwd, input, encoding: "utf8", maxBuffer: 1e9 } as const;
  const done = spawnSync(join(ROOT, "target/debug/sprague"), words, options);
  rmSync(cwd, { recursive: true });
  return done;
}

export async function answerOf(page: Page) {
  await expect(page.locator(".verdict")).toBeVisible();
  return JSON.parse((await page.locator(".verdict").getAttribute("data-json")) ?? "");
}

export function button(page: Page, name: string | RegExp) {
  return page.getByRole("button", { name, exact: true });
}

/** Gives the files that are downloaded from now on, by their names. */
export function watchDownloads(page: Page): () => Record<string, string> {
  const files: Record<string, string> = {};
  if (page.context().browser()?.browserType().name() !== "firefox") {
    page.on("download", async (file) => {
      files[file.suggestedFilename()] = readFileSync(await file.path(), "utf8");
    });
    return () => files;
  }
  // Playwright does not hear of Firefox's. A file is empty there until it is whole.
  mkdirSync(DOWNLOADS, { recursive: true });
  for (const name of readdirSync(DOWNLOADS)) rmSync(join(DOWNLOADS, name), { force: true });
  return () => {
    const names = readdirSync(DOWNLOADS).filter((name) => !name.endsWith(".part"));
    const all = names.map((name) => [name, textIfThere(join(DOWNLOADS, name))]);
    return Object.fromEntries(all.filter(([, text]) => text));
  };
}

/** Firefox also makes empty files under other names, which may be gone when they are read. */
function textIfThere(path: string) {
  try {
    return readFileSync(path, "utf8");
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return "";
    throw error;
  }
}

/** The name and the text of the file that a button downloads. */
export async function download(page: Page, name: string) {
  const files = watchDownloads(page);
  await button(page, name).click();
  await expect.poll(() => Object.keys(files()), { timeout: 90_000 }).toHaveLength(1);
  return Object.entries(files())[0];
}

export async function downloaded(page: Page, name: string) {
  return (await download(page, name))[1];
}

/** Picks from a menu, such as "Choose a game…", the item that has this name. */
export async function pick(page: Page, menu: string, name: string) {
  await button(page, menu).click();
  await page.getByRole("dialog").locator("code").getByText(name, { exact: true }).click();
}

/** The page shows as code what the command line puts in backticks, and makes a sentence of it. */
export async function expectSameReason(page: Page, stderr: string, about: string) {
  const plain = (text: string) => text.replaceAll("`", "").toLowerCase();
  const reason = (await page.locator(".reason").textContent()) ?? "";
  expect(reason.length, about).toBeGreaterThan(10);
  expect(plain(stderr), about).toContain(plain(reason).replace(/\.$/, ""));
}
