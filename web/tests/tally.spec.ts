import { button, example, expect, HEAVY, open, sprague, test } from "./site";

test("a tally is that of the command line", async ({ page }) => {
  const cases: [Record<string, string>, string[]][] = [
    [{}, ["kayles", "--heaps", "3", "--to", "100"]],
    [
      { game: "take:squares", heaps: "4", least: "2", most: "1e3", sorted: "1", mod: "1e9+7", misere: "1" },
      [
        "take:squares",
        "--heaps",
        "4",
        "--from",
        "2",
        "--to",
        "1e3",
        "--sorted",
        "--mod",
        "1e9+7",
        "--misere",
      ],
    ],
  ];
  for (const [fields, words] of cases) {
    await open(page, { view: "tally", ...fields });
    const { first, second } = JSON.parse(sprague(["tally", ...words, "--json"]).stdout);
    await expect(page.locator(".tally b")).toHaveText([first, second]);
  }
  await page.getByLabel("Heaps").fill("-1");
  await expect(page.getByRole("alert").locator("mark")).toHaveText("-1");
});

test("a tally by a guessed law is offered, and marked", HEAVY, async ({ page }) => {
  await open(page, {
    view: "tally",
    game: "rules.lua",
    most: "1e12",
    seconds: "60",
    rules: example("proper-divisor.lua"),
  });
  await button(page, "Answer by a guessed law").click();
  await expect(page.locator(".tally .guess")).toContainText("trailing zero bits");
});

test("a limit on steps is shown, and can be lifted", async ({ page }) => {
  await open(page, { p: "cram 5x5", steps: "1000" });
  await expect(page.getByRole("alert")).toContainText("limit of 1000 steps");
  await button(page, "Lift the limit on steps").click();
  await expect(page.locator(".verdict")).toBeVisible();
});

test("a condition and a weight are taken, and the lost positions are drawn", async ({ page }) => {
  await open(page, { view: "tally", game: "euclid", heaps: "1", least: "1", most: "1e4" });
  await page.getByLabel("Only where").fill("a < b");
  await page.getByLabel("Add up").fill("a + b");
  await expect(page.locator(".tally b").last()).toHaveText("230312207313");
  await expect(page.locator(".tally")).toContainText("sums of floors");
  const cases: [string, string, string][] = [
    ["kayles", "1", "399"],
    ["wythoff", "1", "63"],
    ["nim", "3", "15"],
  ];
  for (const [game, heaps, last] of cases) {
    await open(page, { view: "tally", game, heaps, most: "1e9" });
    const { second } = JSON.parse(sprague(["tally", game, "--heaps", heaps, "--to", last, "--json"]).stdout);
    const drawn = () =>
      page.locator(".lost .filled").evaluateAll((all) => all.map((one) => one.getAttribute("d")).join(""));
    await expect.poll(async () => `${(await drawn()).split("z").length - 1}`).toBe(second);
  }
});

test("a run of heaps is solved and played", async ({ page }) => {
  await open(page, { p: "2..10^16" });
  await expect(page.locator(".verdict")).toContainText("10000000000000001");
  await open(page, { view: "play", p: "nim 2..4", friend: "1", moves: "1 2 + 1 + 4" });
  await expect(page.locator(".pieces .name")).toHaveText(["#1.1 nim 2", "#1.2 nim 1", "#1.3 nim 4"]);
});
