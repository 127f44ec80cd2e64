// No input is lost, and no other question is answered in its place.

import { answerOf, button, expect, open, sprague, test, watchDownloads } from "./site";

const printed = (page) => page.locator(".answers samp");
const box = (page) => page.getByRole("textbox", { name: "Input" });
const CASES = "2\n6 6\n".repeat(20_000);

function openFile(page, name: string, text: string) {
  return page
    .getByLabel("Open a file")
    .setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
}

function paste(page, text: string) {
  return box(page).evaluate((element, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", text);
    // Firefox leaves the data out of a ClipboardEvent that a page makes.
    element.dispatchEvent(Object.assign(new Event("paste", { cancelable: true }), { clipboardData }));
  }, text);
}

for (const [way, give] of Object.entries({ opened: (page, text) => openFile(page, "in.txt", text), paste })) {
  test(`large judge input stays through another problem and view, and its loss is told: ${way}`, async ({
    page,
  }) => {
    await open(page, { view: "judge" });
    await give(page, `20000\n${CASES}`);
    await page.getByLabel("Problem").selectOption("HDU 3032");
    await expect(page.getByText("Cases: 20,000")).toBeVisible();
    await expect(printed(page).first()).toHaveText("Bob");
    await page.getByRole("link", { name: "Solve" }).click();
    await page.getByRole("link", { name: "Judge input" }).click();
    await expect(page.getByText("Cases: 20,000")).toBeVisible();
    const link = page.url();
    await page.reload();
    await expect(page.getByText("too large to keep")).toBeInViewport();
    await expect(box(page)).toHaveValue("");
    await page.goto("about:blank");
    await page.goto(link);
    await expect(page.getByText("Ask its sender")).toBeInViewport();
    await page.getByLabel("Problem").selectOption("HDU 1850");
    await expect(box(page)).toHaveValue("");
    await expect(printed(page)).toHaveCount(0);
  });
}

test("Back and Forward pass through large inputs, and a large paste joins what was typed", async ({
  page,
}) => {
  await open(page, { view: "judge", input: "1 5\n" });
  await box(page).press("Control+End");
  await paste(page, CASES);
  await expect(page.getByText("Cases: 20,001")).toBeVisible();
  await openFile(page, "more.txt", CASES + CASES);
  await expect(page.getByText("Cases: 40,000")).toBeVisible();
  await button(page, "Clear").click();
  await expect(box(page)).toHaveValue("");
  await page.goBack();
  await expect(page.getByText("Cases: 40,000")).toBeVisible();
  await page.goBack();
  await expect(page.getByText("Cases: 20,001")).toBeVisible();
  await page.goBack();
  await expect(box(page)).toHaveValue("1 5\n");
});

test("if the history refuses a long field, a reload does not answer the question before it", async ({
  page,
}) => {
  await open(page, { p: "4 4" });
  await page.evaluate(() => {
    const push = history.pushState.bind(history);
    history.pushState = (state, ...rest) => push(state.p ? () => "cannot be cloned" : state, ...rest);
  });
  await page.getByLabel("Position").fill("1 ".repeat(20_001));
  await page.reload();
  await expect(page.getByText("too large to keep")).toBeVisible();
  await expect(page.getByLabel("Position")).toHaveValue("");
});

test("a long position is edited whole", async ({ page }) => {
  const heaps = Array.from({ length: 4000 }, (_, at) => 100_000 + 7 * at).join(" ");
  await open(page);
  await page.getByLabel("Position").fill(heaps);
  await page.getByLabel("Position").press("Backspace");
  await expect(page.getByLabel("Position")).toHaveValue(heaps.slice(0, -1));
  const native = sprague(["solve", heaps.slice(0, -1), "--json", "--max-moves", "20"]);
  await expect.poll(() => answerOf(page)).toEqual(JSON.parse(native.stdout));
  await open(page, { p: "1\n2" });
  await expect(page.getByLabel("Position")).toHaveValue("1 2");
});

test("downloads all come, and do not wait for the search for a period", async ({ page }) => {
  const files = watchDownloads(page);
  await open(page, { view: "explore", game: "officers", to: "1000", seconds: "600" });
  const stop = page.locator(".period").getByRole("button", { name: "Stop" });
  await expect(stop).toBeVisible();
  for (const name of ["CSV", "b-file", "SVG"]) await button(page, name).click();
  await expect
    .poll(() => Object.keys(files()).sort())
    .toEqual(["officers.csv", "officers.svg", "officers.txt"]);
  expect(files()["officers.csv"]).toBe(
    sprague(["table", "officers", "--to", "1000", "--format", "csv"]).stdout,
  );
  await expect(stop).toBeVisible();
  await expect.poll(() => page.workers().length).toBe(1);
});

test("with no clipboard, the whole text is offered", async ({ page }) => {
  await page.addInitScript(() => Reflect.deleteProperty(Navigator.prototype, "clipboard"));
  const selected = () =>
    page.evaluate(() => {
      const { value, selectionStart, selectionEnd } = document.activeElement as HTMLTextAreaElement;
      return value.slice(selectionStart, selectionEnd);
    });
  await open(page, { view: "judge", input: "1 5\n".repeat(1500) });
  await button(page, "Copy link").click();
  await expect.poll(selected).toBe(page.url());
  await page.keyboard.press("Escape");
  await button(page, "Copy").click();
  await expect.poll(selected).toBe("1\n".repeat(1500));
  await button(page, "Close").click();
  await expect(page.getByRole("dialog")).toHaveCount(0);
});

test("a case that alone begins in mid-line gets a note, in either language", async ({ page }) => {
  await open(page, { view: "judge", input: "3\n5 7 9 4\n2\n1 1\n0\n" });
  await expect(page.getByRole("note")).toContainText("Case 2 begins in mid-line (line 2, column 7)");
  await button(page, "中文").click();
  await expect(page.getByRole("note")).toContainText("第 2 行第 7 列");
  await page.locator("#input").fill("3 5 7 9 2 1 1 0");
  await expect(printed(page)).toHaveText(["1", "0"]);
  await expect(page.getByRole("note")).toHaveCount(0);
});

test("cases with no numbers cannot fill the memory with answers", async ({ page }) => {
  const layout = { preamble: "n", cases: "counted", case: "heaps[n]", line: `${"-".repeat(9000)}{answer}` };
  await open(page, { view: "judge", ...layout, input: "0 10^18 1" });
  await expect(page.getByRole("alert")).toContainText("64 MiB of output");
});
