import { readFileSync } from "node:fs";
import { join } from "node:path";
import { button, downloaded, example, expect, HEAVY, open, sprague, test } from "./site";

test("a game shows its table and its proved period", async ({ page }) => {
  await open(page, { view: "explore", game: "kayles" });
  await expect(page.locator(".sheet tbody tr").first().locator("td")).toHaveText([..."0123143214"]);
  await expect(page.locator(".period")).toContainText("period 12, from heap 71");
  await expect(page.locator(".period .badge")).toHaveText("Proved");
});

test("misère play shows the quotient and the genus", async ({ page }) => {
  await open(page, { view: "explore", game: "kayles", to: "12", misere: "1" });
  await expect(page.locator(".quotient")).toContainText(
    "The order is 40. The elements repeat with period 12",
  );
  await expect(page.locator(".genus dd sup").nth(5)).toHaveText("146");
});

test("a guessed law is marked as a guess", HEAVY, async ({ page }) => {
  await open(page, {
    view: "explore",
    game: "rules.lua",
    to: "30",
    seconds: "60",
    rules: example("xor-down.lua"),
  });
  await expect(page.locator(".law .badge")).toHaveText("A guess, not proved");
  await expect(page.locator(".period .badge")).toHaveCount(0);
});

test("downloads are what the command line writes", async ({ page }, { outputDir }) => {
  for (const [game = "", ...options] of [["0.137"], ["wythoff"], ["bash:3", "--misere"]]) {
    await open(page, { view: "explore", game, to: "40", ...(options.length > 0 && { misere: "1" }) });
    const table = (...more: string[]) => sprague(["table", game, "--to", "40", ...options, ...more]).stdout;
    expect(await downloaded(page, "CSV")).toBe(table("--format", "csv"));
    expect(await downloaded(page, "b-file")).toBe(table("--format", "bfile"));
    const plot = test.info().outputPath("plot.svg");
    table("--plot", plot);
    expect(await downloaded(page, "SVG")).toBe(readFileSync(join(outputDir, "plot.svg"), "utf8"));
  }
});

test("the page's vector kernel gives the command line's sequences", HEAVY, async ({ page }) => {
  for (const game of ["0.6", "0.354", "0.454", "0.106", "0.376", "0.007", "grundy", "take:squares"]) {
    const to = game === "0.007" ? "20000" : "150000";
    await open(page, { view: "explore", game, to, seconds: "8" });
    const native = sprague(["table", game, "--to", to, "--format", "bfile"]).stdout;
    await expect(page.locator("p.row", { hasText: /^DownloadCSV/ })).toBeVisible();
    expect((await downloaded(page, "b-file")) === native, game).toBe(true);
  }
});

test("a plot of a million values zooms, and reads the value pointed at", async ({ page }) => {
  await open(page, { view: "explore", game: "0.354", to: "10^6" });
  const plot = page.getByRole("application");
  const read = async () =>
    /At ([\d,]+): (\d+)/.exec((await page.locator("output").textContent()) ?? "") ?? [];
  await plot.hover();
  for (let times = 0; times < 14; times++) await button(page, "Zoom in").click();
  await plot.hover({ position: { x: 5, y: 50 } });
  const [, place = "", value] = await read();
  const heap = place.replaceAll(",", "");
  expect(Math.abs(Number(heap) - 500_000)).toBeLessThan(3000);
  expect(sprague(["solve", "0.354", heap]).stdout).toContain(`Grundy value: ${value}\n`);
  await plot.press("ArrowRight");
  await expect(page.locator("output")).toContainText((Number(heap) + 1).toLocaleString("en"));
  await expect(page.locator(".sheet .picked")).toHaveCount(1);
});

test("a grid is a heat map", async ({ page }) => {
  await open(page, { view: "explore", game: "wythoff", to: "9" });
  const plot = page.getByRole("application");
  await expect(plot).toBeVisible();
  const { width = 0, height = 0 } = (await plot.boundingBox()) ?? {};
  await plot.hover({ position: { x: 0.55 * width, y: 0.65 * height } });
  await expect(page.locator("output")).toHaveText("At (3, 5): 0 (the player to move loses)");
});
