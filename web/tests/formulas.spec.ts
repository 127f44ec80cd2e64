import { readdirSync } from "node:fs";
import { join } from "node:path";
import { answerOf, button, example, expect, open, pick, ROOT, sprague, test } from "./site";

const editor = (page) => page.locator(".cm-content");

test("formulas come first, and each example has the command line's answer", async ({ page }) => {
  await open(page, { view: "rules" });
  await expect(editor(page).locator("span", { hasText: /^for$/ })).toHaveCSS("font-weight", "600");
  for (const name of readdirSync(join(ROOT, "examples")).filter((file) => file.endsWith(".rule"))) {
    await pick(page, "Open an example…", name);
    await expect(editor(page)).toContainText(name);
    const position = await page.getByLabel("Try a position").inputValue();
    const native = sprague(["solve", "--rule", example(name), position, "--json"]);
    await expect.poll(() => answerOf(page), { message: name }).toEqual(JSON.parse(native.stdout));
  }
});

test("a mistake is underlined where it is", async ({ page }) => {
  await open(page, { view: "rules" });
  await editor(page).fill("# 规则\n石子 -> 石子 ^ 2");
  await expect(page.getByRole("alert")).toContainText("is a power to some");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("^");
  await editor(page).fill("n -> n - 1; n -> 6 // (n - 4) if n < 5");
  await expect(page.getByRole("alert")).toContainText("n = 4");
});

test("a link carries the rule to every view, and a draft in Lua stays in view", async ({ page }) => {
  await open(page, { view: "rules", edit: "rules" });
  await editor(page).fill("function moves(n) end -- mine");
  await open(page, { view: "rules" });
  await expect(editor(page)).toContainText("-- mine");
  await page.getByLabel("Formulas", { exact: true }).check();
  await editor(page).fill("where n != 5; n -> n - 3");
  await page.getByRole("main").getByRole("link", { name: "Explore" }).click();
  await expect(page.locator(".sheet tbody tr").first().locator("td")).toHaveText([..."00011–0001"]);
  const link = page.url();
  await page.evaluate("localStorage.clear()");
  await page.goto("about:blank");
  await page.goto(link);
  await expect(page.locator(".sheet tbody tr").first().locator("td")).toHaveText([..."00011–0001"]);
  await open(page, { view: "play", p: "rule 10", rule: "n -> n - 3; n -> n // 4 if n" });
  await button(page, "→ 7").click();
  await expect(page.locator(".pieces .name")).toHaveText(/rule [14]$/);
});

test("a list is that of the command line, and each position leads to its answer", async ({ page }) => {
  const rule = "symmetric; a, b, c -> i, b, c for i in 0..a - 1";
  await open(page, { view: "list", game: "rule", rule, least: "1", most: "7", sorted: "1" });
  const { stdout } = sprague(["list", "--rule", rule, "--from", "1", "--to", "7", "--sorted"]);
  await expect(page.locator(".listed a")).toHaveText(stdout.trim().split("\n"));
  await page.getByRole("link", { name: "3 5 6" }).click();
  expect((await answerOf(page)).outcome).toBe("second");
});

test("judge input takes groups, expressions and a separator", async ({ page }) => {
  const layout = { cases: "counted", case: "n (x k)[n]", position: "bash:{k} {x + 1}", separator: ", " };
  await open(page, { view: "judge", ...layout, input: "2\n2\n4 2\n6 3\n1\n2 2\n" });
  await expect(page.locator(".answers samp")).toHaveText(["1", "0"]);
  await expect(page.locator(".answers a").first()).toHaveText("bash:2 5 + bash:3 7");
});
