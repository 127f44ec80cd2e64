// Nothing is hard to read or to find, and no list ends without saying so.

import { button, download, expect, open, pick, test } from "./site";

test("each heap of a quotient has its own label, and the genus says where it ends", async ({ page }) => {
  await open(page, { view: "explore", game: "kayles", misere: "1" });
  await expect(page.locator(".quotient .symbols div")).toHaveCount(71 + 12);
  await expect(page.locator(".quotient .symbols div").nth(2)).toHaveText("2b");
  await open(page, { view: "explore", game: "nim", misere: "1" });
  await expect(page.locator(".genus")).toContainText("lists them up to heap 59");
});

test("a list of winning moves says where it ends", async ({ page }) => {
  await open(page, { p: "1 ".repeat(301) });
  await button(page, "List more").click();
  await expect(page.getByText("These are the first 200 winning moves")).toBeVisible();
});

test("the period is in view, and the wheel scrolls past the plot unless Ctrl is down", async ({ page }) => {
  await open(page, { view: "explore" });
  await expect(page.getByText("period 12, from heap 71")).toBeInViewport();
  const plot = page.getByRole("application");
  await plot.hover();
  await page.mouse.wheel(0, 60);
  await expect.poll(() => page.evaluate("scrollY")).toBeGreaterThan(0);
  await expect(plot).not.toHaveClass(/zoomed/);
  await plot.dispatchEvent("wheel", { deltaY: -200, ctrlKey: true });
  await expect(plot).toHaveClass(/zoomed/);
});

test("a grid pages along its rows and its columns", async ({ page }) => {
  await open(page, { view: "explore", game: "wythoff", to: "60" });
  const corner = () => page.locator(".sheet thead th:nth-child(2), .sheet tbody tr:first-child th");
  await button(page, "Later columns").click();
  await expect(corner()).toHaveText(["16", "0"]);
  await button(page, "Later rows").click();
  await button(page, "Later rows").click();
  await expect(corner()).toHaveText(["16", "32"]);
});

test("the chooser changes nothing until a game is picked, and the rule shown is the position's", async ({
  page,
}) => {
  await open(page, { p: "1 2 3 4" });
  await button(page, "Choose a game…").focus();
  for (const key of ["ArrowDown", "Enter", "ArrowDown", "Tab", "Escape"]) await page.keyboard.press(key);
  await expect(page.getByLabel("Position")).toHaveValue("1 2 3 4");
  await pick(page, "Choose a game…", "euclid");
  await expect(page.locator(".rules dt")).toHaveText("euclid");
  await page.getByRole("link", { name: "wythoff 3 6" }).click();
  await expect(page.locator(".rules dt")).toHaveText("wythoff");
});

test("a misère download has a name of its own", async ({ page }) => {
  await open(page, { view: "explore", game: "nim", misere: "1" });
  expect((await download(page, "CSV"))[0]).toBe("nim-misere.csv");
});

test.describe("in a German browser", () => {
  test.use({ locale: "de-DE" });
  test("a number is read as the page prints it", async ({ page }) => {
    await open(page, { view: "explore", game: "bash:1", to: "1,999,999" });
    await expect(page.getByText("Losing positions: 1,000,000")).toBeVisible();
    await open(page, { view: "tally", game: "bash:1", heaps: "1", least: "1,000", most: "1，999" });
    await expect(page.locator(".tally b")).toHaveText(["500", "500"]);
  });
});
