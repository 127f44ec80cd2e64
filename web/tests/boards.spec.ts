import { answerOf, button, example, expect, expectSameReason, open, sprague, test } from "./site";

const turn = (page) => page.locator(".turn h2");
const name = (page) => page.locator(".pieces .name");
const cell = (page, row: number, column: number, state = "free") =>
  button(page, `Row ${row}, column ${column}: ${state}`);
const play = (page, p: string, more = {}) => open(page, { view: "play", friend: "1", p, ...more });

test("Cram is played to its end by pointing", async ({ page }) => {
  await play(page, "cram 2x3");
  // Pointing twice lets a cell go, and cells that are apart are no move.
  await cell(page, 2, 2).click();
  await expect(cell(page, 2, 2)).toHaveAttribute("aria-pressed", "true");
  await cell(page, 2, 2).click();
  await cell(page, 1, 1).click();
  await cell(page, 2, 3).click();
  await expect(page.getByRole("alert")).toContainText("That is not a move");
  await expect(page.locator(".options")).toHaveCount(0);
  const moves = [
    [1, 2, 1, 1, "..o/ooo"],
    [1, 3, 2, 3, ".../oo."],
    [2, 1, 2, 2, ".../..."],
  ] as const;
  for (const [a, b, c, d, left] of moves) {
    await cell(page, a, b).click();
    await cell(page, c, d).click();
    await expect(name(page)).toHaveText(`#1 cram ${left}`);
    await expect(cell(page, c, d, "covered")).toBeDisabled();
  }
  await expect(turn(page)).toHaveText("Player 1 wins!");
  await expect(page.locator(".turn p")).toHaveText("Last move: #1 cover row 2, column 1 and row 2, column 2");
  await expect(page.locator(".domino")).toHaveCount(3);
  await button(page, "Undo").click();
  await expect(page.locator(".domino")).toHaveCount(2);
});

test("the hinted cells of Chomp win against the solver, and the poisoned cell stays", async ({ page }) => {
  await open(page, { view: "play", p: "chomp 3x4" });
  await expect(cell(page, 1, 1, "poisoned")).toBeDisabled();
  while ((await turn(page).textContent()) === "Your move") {
    const before = await name(page).textContent();
    await button(page, "Hint").click();
    await page.locator(".cells .hinted").click();
    await expect(name(page)).not.toHaveText(before);
    await expect(turn(page)).not.toHaveText("The solver is thinking…");
  }
  await expect(turn(page)).toHaveText("You win!");
  await expect(page.locator(".cells button:not(.is-gone)")).toHaveAccessibleName("Row 1, column 1: poisoned");
});

test("a queen stands where she was put, also after another component has split", async ({ page }) => {
  await play(page, "kayles 5 + queens 2x2", { moves: "1 2 + 2" });
  // Every cell leaves the same board.
  await cell(page, 2, 2).click();
  await expect(name(page).last()).toHaveText("#2 queens ../..");
  await expect(cell(page, 2, 2, "chosen")).toBeVisible();
  await expect(cell(page, 1, 1, "gone")).toBeVisible();
  const [queen, under] = [page.locator(".queen"), cell(page, 2, 2, "chosen")];
  const [inner, outer] = [await queen.boundingBox(), await under.boundingBox()];
  expect(inner.x + inner.width / 2).toBeCloseTo(outer.x + outer.width / 2, 0);
  expect(inner.y + inner.height / 2).toBeCloseTo(outer.y + outer.height / 2, 0);
});

test("the arrow keys move about a board, which is one stop for Tab", async ({ page }) => {
  await play(page, "node-kayles .oo/ooo/ooo");
  await page.getByLabel("Against a friend").focus();
  await expect(cell(page, 1, 2)).toBeVisible();
  await page.keyboard.press("Tab");
  await expect(cell(page, 1, 2)).toBeFocused();
  for (const key of ["ArrowUp", "ArrowDown", "End", "ArrowRight", "ArrowLeft", "Tab"]) {
    await page.keyboard.press(key);
  }
  await expect(button(page, "Hint")).toBeFocused();
  for (const key of ["Shift+Tab", "Enter"]) await page.keyboard.press(key);
  await expect(name(page)).toHaveText("#1 node-kayles ..o/.../o.o");
});

test("a bar too large to draw has a list of moves", async ({ page }) => {
  await play(page, "chomp 2x1000");
  await page.getByLabel("Type what to leave").fill("1000 999");
  await button(page, "Move").click();
  await expect(name(page)).toHaveText("#1 chomp 1000 999");
});

test("vertices are chosen by pointing, in every part of a graph", async ({ page }) => {
  await play(page, "node-kayles:graph.txt", { graph: 'a b\nb c\nx "y z"\nalone' });
  for (const vertex of ["b", "alone", "y z"]) {
    await button(page, `Vertex ${vertex}: free`).click();
    await expect(button(page, `Vertex ${vertex}: chosen`)).toBeVisible();
  }
  await expect(page.locator(".vertices .is-blocked")).toHaveText(["a", "c", "x"]);
  await expect(turn(page)).toHaveText("Player 1 wins!");
});

test("Own rules shows the graph for Node Kayles on it, and only then", async ({ page }) => {
  await open(page, { view: "rules", try: "node-kayles:graph.txt", graph: "p q" });
  await expect(page.locator(".cm-content")).toHaveText("p q");
  await expect(page.getByText("Winning moves: 2")).toBeVisible();
  await open(page, { view: "rules", try: "node-kayles 3x3" });
  await expect(page.getByLabel("Rules in Lua")).toBeChecked();
});

test("hints in a rule file give the command line's answers and faults", async ({ page }) => {
  const rules = example("cram.lua");
  const cases = [
    // Without its hints, a board of 20 rows is out of reach.
    { p: "rules.lua:2 2^40-1", misere: false },
    { p: "rules.lua:4 2^12-1 + nim 2", misere: true },
  ];
  for (const { p, misere } of cases) {
    await open(page, { p, rules, ...(misere && { misere: "1" }) });
    const words = ["solve", p, "--json", "--max-moves", "20", ...(misere ? ["--misere"] : [])];
    expect(await answerOf(page), p).toEqual(JSON.parse(sprague(words, { rules }).stdout));
  }
  const hints = [
    "{ acyclik = true }",
    "{ acyclic = true, canonical = function(n) error('mine') end }",
    "{ acyclic = true, components = function(n) return 'x' end }",
  ];
  for (const hint of hints) {
    const rules = `function moves(n) if n > 0 then move(n - 1) end end\nsprague.hints ${hint}`;
    const { stderr, status } = sprague(["solve", "rules.lua", "3"], { rules });
    expect(status, hint).toBe(2);
    await open(page, { p: "rules.lua 3", rules });
    await expectSameReason(page, stderr, hint);
  }
});

test.describe("on a phone", () => {
  test.skip(({ browserName }) => browserName === "firefox", "Playwright cannot tap in Firefox");
  test.use({ hasTouch: true, viewport: { width: 360, height: 700 } });
  test("the largest board is seen whole, and takes a touch", async ({ page }) => {
    await play(page, "queens 16x16");
    await expect(cell(page, 16, 16)).toBeVisible();
    expect(await page.locator(".cells").evaluate((own) => own.scrollWidth - own.clientWidth)).toBe(0);
    await cell(page, 16, 16).tap();
    await expect(cell(page, 1, 1, "gone")).toBeVisible();
  });
});

test("a board of Notakto is finished by three in a line, and the last to mark loses", async ({ page }) => {
  await play(page, "notakto 3x3", { misere: "1" });
  for (const column of [1, 2, 3]) {
    await cell(page, 2, column).click();
    await expect(cell(page, 2, column, "marked")).toBeDisabled();
  }
  await expect(cell(page, 1, 1, "blocked")).toBeDisabled();
  await expect(turn(page)).toHaveText("Player 2 wins!");
});

test("a coin of Welter's game jumps over another, as far as cell 0", async ({ page }) => {
  await play(page, "welter 1 4");
  await button(page, "Coin on 4").click();
  await button(page, "Empty cell 0").click();
  await expect(name(page)).toHaveText("#1 welter 0 1");
  await expect(turn(page)).toHaveText("Player 1 wins!");
});

test("an edge of Arc Kayles blocks those that meet it", async ({ page }) => {
  await play(page, "arc-kayles:graph.txt", { graph: "a b\nb c\nc d\nd e\n" });
  await button(page, "Edge 2, from b to c: free").click();
  await expect(button(page, "Edge 2, from b to c: chosen")).toBeDisabled();
  await expect(button(page, "Edge 3, from c to d: blocked")).toBeDisabled();
  await button(page, "Edge 4, from d to e: free").click();
  await expect(turn(page)).toHaveText("Player 2 wins!");
});

test("many boards in misère play are answered by their quotient, which is shown on request", async ({
  page,
}) => {
  await open(page, { p: `notakto${" 3x3".repeat(100)}`, misere: "1" });
  expect(await answerOf(page)).toMatchObject({ outcome: "second", count: "0" });
  await page.getByText("The misère quotient of these components").click();
  await expect(page.locator("details.quotient")).toContainText("Its order is 18.");
});
