// A contest programmer finds the layout of a problem from its sample.

import { button, expect, open, test } from "./site";

const box = (page, name: string) => page.getByRole("textbox", { name, exact: true });
const comparison = (page) => page.locator(".comparison");

test("from a pasted sample to its layout, by what the page offers", async ({ page }) => {
  await open(page, { view: "judge" });
  await page.getByLabel("Problem").selectOption({ label: "Another layout" });
  await expect(page.getByLabel("Problem")).toHaveValue("");
  await box(page, "Input").fill("3\n23 2\n4 3\n5 5\n");
  await expect(box(page, "Expected output")).toHaveValue("");
  await box(page, "Expected output").fill("Sample Output\r\nGrass \r\nRabbit\r\nGrass\r\n\r\n");
  await page.getByLabel("The cases end").selectOption("counted");
  await box(page, "The numbers of a case").fill("n m");
  await expect(page.locator(".answers .numbers")).toHaveText(["n 23 m 2", "n 4 m 3", "n 5 m 5"]);
  const position = box(page, "The position that they mean");
  await expect(position).toHaveAccessibleDescription(
    /No number of a case is named heaps; the names are: n, m/,
  );
  await button(page, "Use {n} {m}").click();
  await expect(page.locator(".answers a").first()).toHaveText("nim 23 2");
  await position.fill("bash:{m} {n}");
  await button(page, "Print Grass for a win, and Rabbit for a loss").click();
  await expect(comparison(page)).toHaveText("The output is as expected in every case (3).");

  await page.getByLabel("Problem").selectOption("HDU 1850");
  await page.getByLabel("Problem").selectOption({ label: "Another layout" });
  await expect(position).toHaveValue("bash:{m} {n}");
});

test("each field has a hint with an example, and each sample its output", async ({ page }) => {
  await open(page, { view: "judge", answer: "winner" });
  const fields = page.locator(".judge-layout .field");
  await expect(fields).toHaveCount(8);
  await expect(fields.filter({ has: page.locator(".help code") })).toHaveCount(8);
  for (let index = 0; index < 6; index++) {
    await page.getByLabel("Problem").selectOption({ index });
    await expect(comparison(page)).toContainText("as expected in every case");
  }
});

test("the first case that differs is found, on any page and in any layout of lines", async ({ page }) => {
  const heaps = Array.from({ length: 45 }, (_, at) => at % 2);
  const input = heaps.map((heap) => `1 ${heap}`).join("\n");
  const wrong = heaps.with(32, 7);
  const layouts: [Record<string, string>, (all: number[]) => string][] = [
    [{}, (all) => all.join("\n")],
    [{ separator: " " }, (all) => all.join(" ")],
    [{ separator: ", " }, (all) => all.join(",")],
    [
      { line: "Case {case}:\\n{answer}\\n" },
      (all) => all.map((one, at) => `Case ${at + 1}:\n${one}`).join("\n"),
    ],
  ];
  for (const [layout, written] of layouts) {
    await open(page, { view: "judge", input, ...layout, expected: written(heaps) });
    await expect(comparison(page)).toContainText("in every case (45)");
    await box(page, "Expected output").fill(written(heaps.slice(0, 44)));
    await expect(comparison(page)).toHaveText("Cases in the input: 45. Answers in the expected output: 44.");
    await box(page, "Expected output").fill(written(wrong));
    await button(page, "Show case 33").click();
    await expect(page.locator("li.differs")).toContainText(/#33.*expected.* 7/);
    await expect(page.locator("li.differs")).toBeInViewport();
  }
});

test("a case opens at its verdict, Back returns to its page, and a new input starts at the first", async ({
  page,
}) => {
  const input = Array.from({ length: 45 }, (_, at) => `1 ${at + 1}`).join("\n");
  await page.setViewportSize({ width: 360, height: 700 });
  await open(page, { view: "judge", input });
  await button(page, "Next").click();
  await page.getByRole("link", { name: "nim 19" }).click();
  await expect(page.locator(".verdict h2")).toBeInViewport();
  await page.goBack();
  await expect(page.locator(".answers .index").first()).toHaveText("#11");
  const buffer = Buffer.from(`${input}\n1 1`);
  await page.getByLabel("Open a file").setInputFiles({ name: "in.txt", mimeType: "text/plain", buffer });
  await expect(page.getByText("Cases: 46")).toBeVisible();
  await expect(page.locator(".answers .index").first()).toHaveText("#1");
});

test("numbered cases get their line first, and then their words", async ({ page }) => {
  const sample = { input: "2\n2\n1 1\n1\n3\n", expected: "输出 #1复制\nCase 1: Bob\nCase 2: Alice\n" };
  await open(page, { view: "judge", cases: "counted", ...sample });
  await expect(comparison(page).getByRole("button")).toHaveText([
    "Show case 1",
    "Print each as Case {case}: {answer}",
  ]);
  await button(page, /^Print each/).click();
  await button(page, "Print Alice for a win, and Bob for a loss").click();
  await expect(comparison(page)).toContainText("in every case (2)");
  const spaced = { answer: "winner", words: "Stan wins,Ollie wins", separator: " " };
  await open(page, {
    view: "judge",
    ...spaced,
    input: "2 1 1\n1 3\n0",
    expected: "OutputCopy\nOllie wins Stan wins",
  });
  await expect(comparison(page)).toContainText("in every case (2)");
});

test("a sample's output goes with its input, and with no other", async ({ page }) => {
  await open(page, { view: "judge", answer: "winner" });
  await expect(box(page, "Expected output")).toHaveValue("");
  await open(page, { view: "judge" });
  await page.getByLabel("Print").selectOption("winner");
  await expect(box(page, "Expected output")).toHaveValue("1\n");
  await page.getByLabel("Problem").selectOption("HDU 1907");
  await expect(box(page, "Expected output")).toHaveValue("John\nBrother\n");
  await page.getByLabel("Last move wins").check();
  await box(page, "Input").fill("1\n1 1");
  await expect(box(page, "Expected output")).toHaveValue("");
});
