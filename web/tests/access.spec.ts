import axe from "axe-core";
import { SCENES, VIOLATIONS } from "./scenes";
import { button, expect, open, test } from "./site";

const LOOKS = [
  { locale: "en-GB", colorScheme: "light", viewport: { width: 1280, height: 800 } },
  { locale: "zh-CN", colorScheme: "dark", viewport: { width: 1280, height: 800 } },
  { locale: "en-GB", colorScheme: "dark", viewport: { width: 360, height: 700 } },
  { locale: "zh-CN", colorScheme: "light", viewport: { width: 360, height: 700 } },
] as const;

async function expectAccessible(page, width: number, scene: string) {
  expect(await page.evaluate("document.documentElement.scrollWidth"), scene).toBeLessThanOrEqual(width);
  await page.evaluate(axe.source);
  expect.soft(await page.evaluate(VIOLATIONS), scene).toEqual([]);
}

for (const look of LOOKS) {
  test.describe(`${look.locale}, ${look.colorScheme}, ${look.viewport.width} px`, () => {
    test.use(look);
    test("every view fits, and axe finds no violation", async ({ page }) => {
      test.slow();
      for (const [fields, last] of SCENES) {
        await open(page, fields);
        await expect(page.locator(last).first()).toBeVisible();
        await expectAccessible(page, look.viewport.width, JSON.stringify(fields));
      }
      await open(page);
      await page.locator("[aria-haspopup]").click();
      await expect(page.getByRole("dialog")).toBeVisible();
      await expectAccessible(page, look.viewport.width, "the list of games");
    });
  });
}

test("the colours can be switched, and stay so", async ({ page }) => {
  const ink = () => page.evaluate("getComputedStyle(document.body).color");
  await open(page);
  const light = await ink();
  await button(page, "Switch to dark colours").click();
  await page.reload();
  await expect(button(page, "Switch to light colours")).toBeVisible();
  expect(await ink()).not.toBe(light);
});
