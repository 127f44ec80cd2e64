// No dead ends: what is known is shown, and each refusal offers a step that would work.

import { GAMES } from "../generated/solver";
import { answerOf, button, download, downloaded, example, expect, HEAVY, open, sprague, test } from "./site";

const firstRow = (page) => page.locator(".sheet tbody tr").first().locator("td");
const toView = (page, name: string) =>
  page.getByRole("main").getByRole("link", { name, exact: true }).click();

test("a table is shown as far as it has come, with the quotient and the genus beside it", async ({
  page,
}) => {
  await open(page, { view: "explore", game: "0.07", to: "900", misere: "1", seconds: "600" });
  await expect(firstRow(page)).toHaveText([..."WWLLWWWLLW"]);
  await expect(page.locator(".quotient .working")).toBeVisible();
  await page.locator(".quotient").getByRole("button", { name: "Stop" }).click();
  await expect(page.locator(".genus dd").nth(4)).toHaveText("220");
  await page.locator("main > .working").getByRole("button", { name: "Stop" }).click();
  await expect(page.getByRole("note")).toContainText(/table as far as \d\d/);
  await expect(firstRow(page)).toHaveCount(10);

  await open(page, { view: "explore", game: "0.07", misere: "1", steps: "100000000" });
  await expect(page.locator("main > .problem")).toContainText("out of reach");
  await expect(page.locator(".quotient .symbols dd").nth(2)).toHaveText("a");
  const [, last] = /as far as (\d+)/.exec(await page.getByRole("note").textContent());
  const native = sprague(["table", "0.07", "--to", last, "--misere", "--format", "csv"]).stdout;
  expect(await download(page, "CSV")).toEqual([`0.07-misere-to-${last}.csv`, native]);
});

test("a table that is too long to draw is drawn as far as it can be, and a list as far as it came", async ({
  page,
}) => {
  await open(page, { view: "explore", game: "kayles", to: "10^30" });
  await expect(page.locator("main > .problem")).toContainText("up to 5000000");
  await expect(page.getByRole("note")).toContainText("as far as 5,000,000");
  await open(page, { view: "list", game: "0.07", most: "900", misere: "1", steps: "100000000" });
  await expect(page.getByRole("alert")).toContainText("out of reach");
  await expect(page.locator(".listed a").nth(2)).toHaveText("7");
  await expect(page.getByText("Positions so far")).toBeVisible();
  await open(page, { view: "list", game: "0.007", most: "10^9", steps: "100000000" });
  await expect(page.getByText("Positions so far")).toBeVisible();
});

test("while a table grows, its page stays, and a download has what is there", async ({ page }) => {
  await open(page, { view: "explore", game: "0.007", to: "1000000", seconds: "600" });
  await button(page, "Next").click();
  const note = await page.getByRole("note").textContent();
  const [name, text] = await download(page, "b-file");
  expect(text).toBe(
    sprague(["table", "0.007", "--to", /to-(\d+)/.exec(name)[1], "--format", "bfile"]).stdout,
  );
  await expect(page.getByRole("note")).not.toHaveText(note, { timeout: 100_000 });
  await expect(page.locator(".sheet tbody th").first()).toHaveText("100");
});

test("a new table does not wait for the search for a period", async ({ page }) => {
  await open(page, { view: "explore", game: "officers", to: "100", seconds: "600" });
  await expect(page.locator(".period .working")).toBeVisible();
  await page.getByLabel("Up to").fill("5");
  await expect(firstRow(page)).toHaveText([..."001201"]);
  await expect(page.locator(".period .working")).toBeVisible();
});

test("the cases that were answered stay through a hard one, which is offered more time", async ({ page }) => {
  const hard = { view: "judge", position: "0.007 {heaps}", input: "1 3\n1 2\n1 900000\n1 4\n0" };
  await open(page, { ...hard, seconds: "600" });
  await expect(page.locator(".answers samp")).toHaveText(["1", "0"]);
  await expect(page.locator(".answers .numbers")).toHaveCount(4);
  await button(page, "Stop").click();
  await expect(page.getByText("Cases answered so far: 2")).toBeVisible();
  await expect(button(page, "Try again")).toBeVisible();
  expect(await downloaded(page, "Download")).toBe("1\n0\n");
  await open(page, { ...hard, seconds: "0.5" });
  await expect(page.getByRole("alert")).toContainText("line 3");
  await expect(page.locator(".answers samp")).toHaveText(["1", "0"]);
  await button(page, "Allow ten minutes").click();
  await expect(page).toHaveURL(/seconds=600/);
});

test(
  "a law leads to its answer for a huge heap, and Solve offers one while it works",
  HEAVY,
  async ({ page }) => {
    const rules = example("proper-divisor.lua");
    await open(page, { view: "explore", game: "rules.lua", rules, seconds: "60" });
    await page.getByRole("link", { name: "Solve rules.lua 10^12 by this law" }).click();
    await expect(page.locator(".verdict .guess")).toContainText("trailing zero bits");
    expect((await answerOf(page)).value).toBe("12");
    await open(page, { p: "rules.lua 10^12", rules, seconds: "600" });
    await page.locator(".working").getByRole("button", { name: "Answer by a guessed law" }).click();
    await expect(page.locator(".verdict .guess")).toBeVisible();
    await open(page, { view: "rules" });
    await page.getByRole("link", { name: "Solve rule 10^12 by this law" }).click();
    expect((await answerOf(page)).guessed).toBeFalsy();
  },
);

test("a tally that is out of reach offers a bound that is not", HEAVY, async ({ page }) => {
  await open(page, {
    view: "tally",
    game: "rules.lua",
    heaps: "1",
    most: "1e9",
    rules: example("proper-divisor.lua"),
  });
  await button(page, /^Count up to \d+$/).click();
  await expect(page.locator(".tally b")).toHaveCount(2);
});

test("Own rules hands Explore the game of its file", async ({ page }) => {
  await open(page, {
    view: "rules",
    try: "graph:graph.txt 4",
    graph: "4 -> 3\n3 -> 2\n2 -> 1\n1 -> 0\n4 -> 2",
  });
  await toView(page, "Explore");
  await expect(firstRow(page)).toHaveText([..."01012"]);
  await expect(page.getByRole("alert")).toHaveCount(0);
  await open(page, { view: "rules", try: "graph:graph.txt 3", graph: "3 -> 2\n2 -> 1" });
  await toView(page, "List");
  await expect(page.locator(".listed a")).toHaveText(["1", "3"]);
  await open(page, { view: "rules", try: "graph:graph.txt 105", graph: "105 -> 101\n101 -> 100" });
  await toView(page, "Explore");
  await expect(page.getByText("Losing positions: 2")).toBeVisible();
  const words = ["table", "graph:graph.txt", "--from", "100", "--to", "105", "--format", "csv"];
  const { stdout, status } = sprague(words, { graph: "105 -> 101\n101 -> 100" });
  expect([await downloaded(page, "CSV"), 0]).toEqual([stdout, status]);
  await open(page, { view: "list", game: "graph:graph.txt", most: "10^9", graph: "105 -> 101\n101 -> 100" });
  await expect(page.locator(".listed a")).toHaveText(["100", "105"]);
  await open(page, { view: "rules", try: "nim 3 + rules.lua 4" });
  await toView(page, "Explore");
  await expect(page.getByLabel(/^Game/)).toHaveValue("rules.lua");
});

test("Own rules opens at the graph that is being played", async ({ page }) => {
  await open(page, { view: "play", p: "geography:graph.txt p", graph: "p q" });
  await page.getByRole("link", { name: "Own rules" }).click();
  await expect(page.locator(".cm-content")).toHaveText("p q");
  await expect(page.getByLabel("Try a position")).toHaveValue("geography:graph.txt p");
});

for (const [view, shown] of Object.entries({ explore: ".sheet", list: "[role=status]", tally: ".tally" })) {
  test(`each game that is listed shows something: ${view}`, async ({ page }) => {
    await open(page, { view, most: "9", seconds: "4" });
    await button(page, "Choose a game…").click();
    const listed = await page.getByRole("dialog").locator("code").allTextContents();
    expect(listed.length).toBeGreaterThan(12);
    for (const usage of listed) {
      const game = GAMES.find((own) => own.usage === usage)?.example.split(" ")[0] ?? usage;
      await open(page, { view, game, to: "9", most: "9" });
      await expect(page.locator(shown).first(), game).toBeVisible();
      await expect(page.locator(".problem.input"), game).toHaveCount(0);
    }
  });
}

test("a game with no table is offered to Solve", async ({ page }) => {
  await open(page, { view: "explore", game: "cram" });
  await expect(page.getByRole("alert")).toContainText("has no table");
  await button(page, "Solve cram 3x4").click();
  expect((await answerOf(page)).outcome).toBe("first");
});

test("whatever fails to load says so, and can be tried again", async ({ page }) => {
  const cases: [RegExp, Record<string, string>, string][] = [
    [/sprague_basic_bg/, {}, ".verdict"],
    [/assets\/worker-/, {}, ".verdict"],
    [/sprague_web_bg/, { view: "explore" }, ".sheet"],
    [/assets\/Editor-/, { view: "rules" }, ".cm-content"],
    [/assets\/Play-.*css/, { view: "play" }, ".stone"],
    [/assets\/en-/, {}, ".verdict"],
    [/assets\/index-.*js/, {}, ".verdict"],
  ];
  for (const [part, fields, last] of cases) {
    await page.route(part, (route) =>
      route.fulfill({ status: 503, contentType: "text/javascript", body: "later" }),
    );
    await open(page, fields);
    await expect(page.getByRole("alert").first(), `${part}`).toContainText("could not be fetched");
    await page.unroute(part);
    await page.getByRole("button", { name: "Try again" }).first().click();
    await expect(page.locator(last).first(), `${part}`).toBeVisible();
  }
});

test("an older browser is told which ones work", async ({ page }) => {
  await page.addInitScript(() => {
    CSS.supports = () => false;
  });
  await open(page);
  await expect(page.getByRole("alert")).toContainText(/too old.*Firefox 121.*太旧/s);
});
