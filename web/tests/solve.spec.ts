import { answerOf, button, example, expect, HEAVY, open, pick, sprague, test } from "./site";

const CATALOG = [...sprague(["games"]).stdout.matchAll(/sprague solve (.*)/g)].map((match) => match[1] ?? "");
const FILES = { rule: example("fraction.rule"), rules: example("halving.lua"), graph: example("loop.txt") };
const FURTHER = [
  "kayles 10^18 + wythoff 3 5 + nim 2^70",
  "wythoff 10^30 10^40",
  "euclid 3^60 2^70",
  "bash:10^20 10^50 7",
  "officers 20000 + grundy 9000",
  "corners 10^18 9 + mock-turtles 2^70 5 + ruler 3 2^40 + coins:5 20",
  "0.16 10^25",
  "cram 3x7 + queens 7x7 + node-kayles 3x9 + chomp 4x7",
  "cram 2x40",
  "take:squares 70000",
  "graph:graph.txt a b c + nim 2",
  "nim 4294967296 4294967297 18446744073709551616",
];

async function compare(page, position: string, misere: boolean) {
  // The rule file's own example is a search of many seconds in misère play.
  const p = position
    .replace(/examples\/\S+\.lua.*/, "rules.lua:3 6 8")
    .replace("examples/fraction.rule", "rule")
    .replace(/examples\/\w+\.txt/, "graph.txt")
    .replace("ground", "a");
  const options = [...(misere ? ["--misere"] : []), ...(p.startsWith("rule:") ? ["--rule", FILES.rule] : [])];
  const native = sprague(["solve", p, "--json", "--max-moves", "20", ...options], FILES);
  await open(page, { p, ...FILES, ...(misere && { misere: "1" }) });
  if (native.status === 0) expect(await answerOf(page), p).toEqual(JSON.parse(native.stdout));
  else await expect(page.getByRole("alert"), p).toBeVisible();
  return native.status === 0;
}

for (const misere of [false, true]) {
  test(`every game of the catalog has the command line's answer, misère: ${misere}`, async ({ page }) => {
    let answered = 0;
    for (const position of CATALOG) answered += Number(await compare(page, position, misere));
    expect(answered).toBeGreaterThanOrEqual(CATALOG.length - Number(misere));
    await button(page, "Choose a game…").click();
    await expect(page.locator(".menu li")).toHaveCount(CATALOG.length);
  });
}

test("32 bits change no answer about large numbers and long tables", HEAVY, async ({ page }) => {
  for (const position of FURTHER) expect(await compare(page, position, false), position).toBe(true);
});

test("a quotient answers misère play of huge heaps, and explains it", async ({ page }) => {
  expect(await compare(page, "kayles 10^30 60 + nim 3", true)).toBe(true);
  await expect(page.locator(".elements tbody tr")).toHaveCount(3);
  await expect(page.locator(".effect")).toContainText("∈ P");
});

test("a link opens with its position solved and drawn", async ({ page }) => {
  await page.goto("index.html#p=5%207%209");
  await expect(page.getByText("The first player wins")).toBeVisible();
  await expect(page.getByText("Winning moves: 1")).toBeVisible();
  const [now, after] = [page.getByRole("table", { name: "Now" }), page.getByRole("table", { name: "After" })];
  await expect(now.locator("tfoot .bit")).toHaveText(["1", "0", "1", "1"]);
  await expect(now.locator("thead .deciding")).toHaveText("8");
  await expect(after.locator(".moved .bit")).toHaveText(["0", "0", "1", "0"]);
  await expect(after.locator("tfoot .bit")).toHaveText(["0", "0", "0", "0"]);
});

test("the answer follows typing, and Back returns to the one before", async ({ page }) => {
  await open(page, { p: "5 7 9" });
  await page.getByLabel("Position").fill("1 2 3");
  await expect(page.getByText("The second player wins")).toBeVisible();
  await pick(page, "Choose a game…", "wythoff");
  await expect(page).toHaveURL(/#p=wythoff%203%205$/);
  await page.goBack();
  await expect(page.getByLabel("Position")).toHaveValue("1 2 3");
  await page.goBack();
  await expect(page.getByText("Grundy value: 11")).toBeVisible();
});

test("an error underlines its place", async ({ page }) => {
  await open(page, { p: "nim 3 + kales 4" });
  await expect(page.locator("mark")).toHaveText("kales");
  await expect(page.getByRole("alert")).toContainText("kayles");
});

test("an answer by a guessed law is asked for, and marked", HEAVY, async ({ page }) => {
  await open(page, {
    p: "rules.lua 10^12 10^12",
    rules: example("king-walk.lua"),
    steps: "2000000000",
    seconds: "600",
  });
  await button(page, "Answer by a guessed law").click();
  await expect(page.locator(".verdict .guess")).toContainText("This is a guess");
});

test("long work shows progress, stops, and leaves the solver ready", async ({ page }) => {
  await open(page, { p: "0.007 900000", seconds: "600" });
  await expect(page.locator(".working")).toContainText(/\d/);
  await button(page, "Stop").click();
  await expect(page.getByRole("alert")).toContainText("Stopped");
  await page.getByLabel("Position").fill("4 4");
  await expect(page.getByText("The second player wins")).toBeVisible();
});

test("a huge link is shown in brief, and a broken one gives an error", async ({ page }) => {
  await open(page, { p: `${"1 ".repeat(100_000)}10^99999` });
  await expect(page.getByText("The first player wins")).toBeVisible();
  await expect(page.getByRole("table").first()).toContainText("only 64 of the columns");
  expect((await page.locator("main").textContent())?.length).toBeLessThan(20_000);
  for (const hash of [
    "#p=%E0%A4%A&view=none",
    "#view=play&moves=%00",
    "#view=explore&to=10^99",
    "#seconds=-1&p=1e",
  ]) {
    await page.goto("about:blank");
    await page.goto(`index.html${hash}`);
    await expect(page.getByRole("alert")).toBeVisible();
  }
});
