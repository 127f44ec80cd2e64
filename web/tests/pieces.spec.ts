// Play is like a board game: pieces stay where they are, and moves are told in words.

import { GAMES } from "../generated/solver";
import { button, expect, open, test } from "./site";

const turn = (page) => page.locator(".turn h2");
const last = (page) => page.locator(".turn p");
const names = (page) => page.locator(".pieces > li > .name");
const play = (page, p: string, more = {}) => open(page, { view: "play", friend: "1", p, ...more });
const boxes = (page, selector: string) =>
  page.locator(selector).evaluateAll((all) =>
    all.map((own) => {
      const { x, y, width } = own.getBoundingClientRect();
      return [x + scrollX, y + scrollY, width].map(Math.round);
    }),
  );
const standing = (page) =>
  page.locator(".pin").evaluateAll((all) => all.map((pin) => (pin.matches(".gone") ? "." : "o")).join(""));

test("a double tap is one move, and heaps keep their places and numbers", async ({ page }) => {
  for (const [p, target, left] of [
    ["3 5 7", ".stone", ["#1 nim 0", "#2 nim 5", "#3 nim 7"]],
    ["fibonacci-nim 17", ".options button", ["#1 fibonacci-nim 16 2"]],
  ] as const) {
    await play(page, p);
    await expect(page.locator(target).first()).toBeVisible();
    await page.locator(target).first().scrollIntoViewIfNeeded();
    const stones = await boxes(page, ".stone");
    const { x, y } = await page.locator(target).first().boundingBox();
    // The second tap comes after the board has changed, but by its own clock only 150 ms after the first.
    const tap = (timeStamp: number) =>
      page.evaluate(
        ([clientX, clientY, value]) => {
          const click = new MouseEvent("click", { clientX, clientY, detail: 1, bubbles: true });
          document
            .elementFromPoint(clientX, clientY)
            .dispatchEvent(Object.defineProperty(click, "timeStamp", { value }));
        },
        [x + 20, y + 20, timeStamp],
      );
    await tap(1000);
    await expect(turn(page)).toHaveText("Player 2 to move");
    await tap(1150);
    await button(page, "Hint").click();
    await expect(page.locator("p > button.hinted")).toBeVisible();
    await expect(names(page)).toHaveText(left);
    expect(await boxes(page, ".stone")).toEqual(stones);
  }
  await play(page, "3 5 7", { moves: "1 0" });
  // The board pushes the buttons down as it comes, and a click may then miss.
  await expect(turn(page)).toHaveText("Player 2 to move");
  await button(page, "Why").click();
  await expect(page.locator(".moves .move")).toHaveText("#3 nim 7 take 2, leaving 5");
});

test("no picture moves or shrinks as it is played", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 700 });
  const p =
    "kayles 12 + lasker 6 + wythoff 5 6 + turtles 2 9 + corners 3 3 + chomp 3x4 + welter 1 8 + 0.F7 5 + nim 3";
  const moves = [
    "1 0 + 10",
    "2 2 + 4",
    "4 1 2",
    "5 turn 9",
    "6 turn 0 0 3 3",
    "7 eat 2 1",
    "9 2 + 2",
    "8 move 8 0",
  ];
  const drawn = ".stone, .pin, .cell, .coin, .cells button";
  await play(page, p);
  await expect(page.locator(".cells")).toBeVisible();
  const before = await boxes(page, drawn);
  await play(page, p, { moves: moves.join("\n") });
  await expect(last(page)).toHaveText("Last move: #7 move the coin from 8 to 0");
  expect(await boxes(page, drawn)).toEqual(before);
});

test("the pins that fall are those that were picked", async ({ page }) => {
  const knock = async (name: string) => {
    await button(page, name).click();
    await button(page, name).click();
  };
  await play(page, "kayles 7");
  await knock("Pin 6 of kayles 7");
  await expect(names(page)).toHaveText("#1 kayles 5 + 1");
  await expect(last(page)).toHaveText("Last move: #1 knock down pin 6, leaving 5 and 1");
  await knock("Pin 1 of kayles 5");
  await expect.poll(() => standing(page)).toBe(".oooo.o");
  await page.reload();
  await expect.poll(() => standing(page)).toBe(".oooo.o");
  await button(page, "Pin 2 of kayles 4").click();
  await button(page, "Pin 5 of kayles 4").click();
  await expect(page.getByRole("alert")).toContainText("That is not a move");
  // Each part of a row that is too long to draw gets a place of its own.
  await play(page, "kayles 60 + nim 1", { moves: "1 9 + 50\n1 2 + 6" });
  await expect(names(page)).toHaveText(["#1.1 kayles 2 + 6", "#1.2 kayles 50", "#2 nim 1"]);
});

test("a pick is let go by Escape, by a move elsewhere and by starting again", async ({ page }) => {
  const picked = page.locator(".pieces [aria-pressed=true]");
  await play(page, "kayles 5 7 + turtles 4 + cram 2x2 + nim 1");
  const releases = [
    () => page.keyboard.press("Escape"),
    () => button(page, "Take 1 from nim 1").click(),
    () => button(page, "Start again").click(),
  ];
  for (const name of ["Pin 2 of kayles 5", "Head at 4", "Row 1, column 1: free"]) {
    for (const release of releases) {
      await button(page, name).click();
      await expect(picked).toHaveCount(1);
      await release();
      await expect(picked).toHaveCount(0);
    }
  }
});

test("every edge of a bush can be hit", async ({ page }) => {
  await play(page, "hackenbush:graph.txt g", { graph: "g a\ng b\na c\na d\nb c\nb d" });
  for (const edge of [3, 4, 5, 6, 1, 2]) {
    await button(page, new RegExp(`^Cut edge ${edge},`)).click();
    await expect(last(page)).toHaveText(`Last move: #1 cut edge ${edge}`);
  }
});

test("each game has its rule and a true instruction, before and after a move", async ({ page }) => {
  const instructions = page.locator("main > .instructions");
  for (const { example, en } of GAMES) {
    await play(page, example);
    await expect(instructions, example).toContainText(en);
    const before = await instructions.textContent();
    expect(await instructions.locator("p").last().textContent(), example).toMatch(/Pick|Mark/);
    await button(page, "Hint").click();
    await page.locator("p > button.hinted").click();
    await expect(last(page), example).toContainText(/^Last move: #\d [a-z]{3}/);
    await expect(instructions, example).toHaveText(before);
  }
  await play(page, "grundy 8");
  await expect(instructions.locator("p")).toHaveText("Pick a dashed gap to split a row.");
  await play(page, "0.137 9", { moves: "1 3 + 3" });
  await expect(instructions).toContainText(
    "In 0.137 a move knocks down 1, leaving 0 rows; or 2, leaving 0 or 1 row; or 3,",
  );
  await button(page, "Hint").click();
  await expect(page.locator("p > button.hinted")).toContainText(/knock down pins [127] to [2389]/);
});

for (const colorScheme of ["light", "dark"] as const) {
  test.describe(colorScheme, () => {
    test.use({ colorScheme });
    test("heads have the colour that the instruction names", async ({ page }) => {
      await play(page, "turtles 2");
      await expect(page.locator(".instructions")).toContainText("Heads are gold");
      await expect(button(page, "Head at 2")).toHaveCSS("background-color", "rgb(232, 183, 58)");
      await expect(button(page, "Tail at 1")).not.toHaveCSS("background-color", "rgb(232, 183, 58)");
    });
  });
}

test("the arrow keys follow a grid", async ({ page }) => {
  await play(page, "wythoff 3 4 + corners 3 2");
  const keys = async (...all: string[]) => {
    for (const key of all) await page.keyboard.press(key);
  };
  await button(page, "The queen, at 3 4").focus();
  await keys("ArrowDown", "ArrowDown", "ArrowLeft", "ArrowLeft");
  await expect(button(page, "Move to 1 2")).toBeFocused();
  await keys("Tab", "Enter", "ArrowDown", "ArrowLeft", "ArrowLeft", "Enter");
  await expect(last(page)).toHaveText("Last move: #2 turn over the corners from (1, 1) to (3, 2)");
});

test("Solve tells moves in words too", async ({ page }) => {
  const deeds = {
    "hackenbush:graph.txt g": "cut edge 1",
    "fibonacci-nim 17": "take 1, leaving 16",
    "corners 1 1": "turn over the corners from (0, 0) to (1, 1)",
    "wythoff 4 4": "take 4 from heap 1 and 4 from heap 2",
    "staircase 0 1 3": "move 3 from stair 3 to stair 2",
    "grundy 3": "split into 1 and 2",
    "ruler 8 9 10": "turn over coins",
    "mock-turtles 2 5 7": "turn over coins 2, 5 and 7",
    "cram 1x2": "cover row 1, column 1 and row 1, column 2",
    "graph:graph.txt g": "step to a",
  };
  for (const [p, deed] of Object.entries(deeds)) {
    await open(page, { p, graph: "g -> a" });
    await expect(page.locator(".moves"), p).toContainText(deed);
    await expect(page.getByRole("main"), p).not.toContainText("→");
  }
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 700 } });

  test("every piece is on the screen", async ({ page }) => {
    const path = Array.from({ length: 12 }, (_, at) => `${at} ${at + 1}`).join("\n");
    const star = Array.from({ length: 12 }, (_, at) => `0 ${at + 1}`).join("\n");
    const onGraph =
      "hackenbush:graph.txt 0 + geography:graph.txt 0 + node-kayles:graph.txt + arc-kayles:graph.txt";
    for (const [p, graph] of [
      ["wythoff 15 18 + wythoff 20 20 + corners 1 1 7 5 + corners 20 20 + chomp 2x24", ""],
      [onGraph, path],
      [onGraph, star],
    ]) {
      await play(page, p, { graph });
      await expect(turn(page)).toBeVisible();
      const outside = async () =>
        (await boxes(page, ".pieces button, .pieces .token")).filter(
          ([x, , width]) => x < 0 || x + width > 360,
        );
      await expect.poll(outside, { message: p }).toEqual([]);
    }
  });

  test("the turn and the solver's reply stay in view above a long board", async ({ page }) => {
    await open(page, { view: "play", p: "1 2 3 4 5 6 7 8 9 10 11 12 20" });
    await button(page, "Take 1 from nim 20").click();
    await expect(last(page)).toHaveText("Last move: #13 take 7, leaving 12");
    await expect(last(page)).toBeInViewport();
    await expect(page.locator(".stone.last")).toHaveCount(7);
  });

  test("a wrong move is told in view, with the rule", async ({ page }) => {
    await play(page, "turtles 3 + wythoff 9 20 + nim 40");
    await button(page, "Tail at 1").click();
    await button(page, "Turn over").click();
    await expect(page.getByRole("alert")).toContainText(/^That is not a move.*turn a head/);
    await expect(page.getByRole("alert")).toBeInViewport({ ratio: 1 });
    await expect(page.getByRole("alert")).not.toContainText("cannot become");
  });
});
