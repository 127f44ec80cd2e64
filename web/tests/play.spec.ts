import { button, example, expect, open, test } from "./site";

const turn = (page) => page.locator(".turn h2");
const names = (page) => page.locator(".pieces .name");

test("following the hints wins, in each kind of game", async ({ page }) => {
  const games = [
    { p: "1 2 4" },
    { p: "2 3", misere: "1" },
    { p: "wythoff 3 4 + kayles 1 + nim 5" },
    { p: "mock-turtles 2 + ruler 4 + corners 1 1 + silver-dollar 2 3" },
    { p: "hackenbush:graph.txt a + geography:graph.txt a", graph: 'a "b c"\n"b c" d' },
    { p: "cram 2x3 + chomp 2x2 + queens 3x3 + node-kayles 1x4" },
    { p: "node-kayles:graph.txt", graph: 'a "b c"\n"b c" d' },
    { p: "rules.lua 4 2", rules: example("cutting.lua") },
  ];
  for (const game of games) {
    await open(page, { view: "play", ...game });
    await expect(turn(page)).toHaveText("Your move");
    while ((await turn(page).textContent()) === "Your move") {
      await button(page, "Hint").click();
      await expect(page.getByText("You can win:")).toBeVisible();
      await page.locator("p > button.hinted").click();
      await expect(page.getByText("You can win:")).toBeHidden();
      await expect(page.locator(".pieces")).toHaveAttribute("aria-busy", "false");
      await expect(turn(page)).not.toHaveText("The solver is thinking…");
      await expect(page.locator(".pieces")).toHaveAttribute("aria-busy", "false");
    }
    await expect(turn(page), game.p).toHaveText("You win!");
  }
});

test("the solver answers a mistake, and undo takes back both moves", async ({ page }) => {
  await open(page, { view: "play", p: "3 5" });
  await button(page, "Take 1 from nim 3").click();
  await expect(names(page)).toHaveText(["#1 nim 2", "#2 nim 2"]);
  await page.reload();
  await expect(names(page)).toHaveText(["#1 nim 2", "#2 nim 2"]);
  await button(page, "Why").click();
  await expect(page.locator(".verdict h2")).toHaveText("The player to move loses");
  await button(page, "Undo").click();
  await expect(names(page)).toHaveText(["#1 nim 3", "#2 nim 5"]);
  await page.getByLabel("The solver starts").check();
  await expect(names(page)).toHaveText(["#1 nim 3", "#2 nim 3"]);
});

test("pins split a row, a queen moves, and a huge heap takes a typed move", async ({ page }) => {
  await open(page, { view: "play", friend: "1", p: "kayles 7 + wythoff 3 5 + nim 10^20" });
  await button(page, "Pin 3 of kayles 7").click();
  await button(page, "Pin 4 of kayles 7").click();
  await expect(turn(page)).toHaveText("Player 2 to move");
  await expect(names(page).first()).toHaveText("#1 kayles 2 + 3");
  await button(page, "Move to 1 3").click();
  await expect(names(page).nth(1)).toHaveText("#2 wythoff 1 3");
  await page.getByLabel("Type what to leave").fill("10^21");
  await button(page, "Move").click();
  await expect(page.getByRole("alert")).toBeVisible();
  await page.getByLabel("Type what to leave").fill("12");
  await button(page, "Move").click();
  await expect(names(page)).toHaveText(["#1 kayles 2 + 3", "#2 wythoff 1 3", "#3 nim 12"]);
});

test("coins are turned and slid by pointing", async ({ page }) => {
  await open(page, { view: "play", friend: "1", p: "turtles 3 + ruler 6 + corners 2 1 + silver-dollar 7" });
  const pick = async (piece: number, labels: string[]) => {
    const own = page.locator(".pieces > li").nth(piece);
    await expect(page.locator(".pieces")).toHaveAttribute("aria-busy", "false");
    for (const name of labels) await own.getByRole("button", { name, exact: true }).click();
  };
  await pick(0, ["Tail at 1", "Turn over"]);
  await expect(page.getByRole("alert")).toContainText("turn a head");
  await pick(0, ["Tail at 1", "Head at 3", "Turn over"]);
  await expect(names(page).nth(0)).toHaveText("#1 turtles 1");
  await pick(1, ["Head at 6", "Tail at 4"]);
  await expect(names(page).nth(1)).toHaveText("#2 ruler 4 5");
  await pick(2, ["Head at 2 1", "Tail at 0 0"]);
  await expect(names(page).nth(2)).toHaveText("#3 corners 0 0 0 1 2 0");
  await pick(3, ["Coin on 7", "Empty cell 2"]);
  await expect(names(page).nth(3)).toHaveText("#4 silver-dollar 2");
});

test("edges are cut and steps taken by pointing", async ({ page }) => {
  const p = "hackenbush:graph.txt ground + geography:graph.txt a";
  await open(page, { view: "play", friend: "1", p, graph: example("bush.txt") });
  await button(page, "Cut edge 1, from ground to a").click();
  await expect(names(page).first()).toHaveText("#1 hackenbush:graph.txt ground 1");
  await expect(page.locator(".network").first().getByRole("button")).toHaveText(["4", "5", "6", "7"]);
  await button(page, "Move to ground").click();
  await expect(names(page).last()).toHaveText("#2 geography:graph.txt a ground");
});

test("components past the first page can be played", async ({ page }) => {
  await open(page, { view: "play", friend: "1", p: `${"bash:1 1 + ".repeat(20)}nim 2` });
  await button(page, "Next").click();
  await button(page, "Take 1 from nim 2").click();
  await expect(names(page)).toHaveText(["#21 nim 1"]);
});

test("a list of moves can be made longer, and every move in it plays", async ({ page }) => {
  await open(page, {
    view: "play",
    friend: "1",
    p: "moore:2 3 4 5 6 + graph:graph.txt a",
    graph: "a nothing",
  });
  await button(page, "List more").click();
  await expect(page.locator(".options").first().getByRole("button")).toHaveCount(137);
  await button(page, "step to nothing").click();
  await expect(names(page).last()).toHaveText("#2 graph:graph.txt nothing");
});

test("the solver says when it cannot find its move", async ({ page }) => {
  await open(page, { view: "play", second: "1", p: "0.6 10^9", seconds: "1" });
  await expect(turn(page)).toHaveText("The solver could not move");
  await button(page, "Move for both sides").click();
  await expect(turn(page)).toHaveText("Player 1 to move");
});

test("the keyboard alone plays a game", async ({ page }) => {
  await open(page, { view: "play", friend: "1", p: "3" });
  await expect(turn(page)).toHaveText("Player 1 to move");
  const first = button(page, "Take 1 from nim 3");
  for (let presses = 0; presses < 20 && !(await first.evaluate((own) => own.matches(":focus"))); presses++) {
    await page.keyboard.press("Tab");
  }
  for (const key of ["ArrowLeft", "ArrowLeft", "Enter"]) await page.keyboard.press(key);
  await expect(turn(page)).toHaveText("Player 1 wins!");
});

test.describe("on a phone", () => {
  test.skip(({ browserName }) => browserName === "firefox", "Playwright cannot tap in Firefox");
  test.use({ hasTouch: true, viewport: { width: 360, height: 700 } });
  test("a touch makes a move", async ({ page }) => {
    await open(page, { view: "play", friend: "1", p: "grundy 7" });
    await button(page, "Split into 2 and 5").tap();
    await expect(names(page)).toHaveText(["#1 grundy 2 + 5"]);
  });
});
