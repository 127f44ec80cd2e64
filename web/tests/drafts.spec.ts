// What is typed under Own rules is never lost.

import { button, expect, open, pick, test } from "./site";

const editor = (page) => page.locator(".cm-content");
const others = (page) => page.getByLabel("Other drafts");
const tried = (page) => page.getByLabel("Try a position");
const file = (mark: string) => `function moves(n) end -- ${mark}`;

/** By keys, as with two tabs open Firefox's `fill` does not replace all of the text. */
async function retype(page, text: string) {
  await page.bringToFront();
  await editor(page).press("Control+a");
  await editor(page).press("Backspace");
  await editor(page).pressSequentially(text);
}

/** Every stored text, the draft first, as a later visit finds them. */
async function stored(page) {
  await open(page, { view: "rules", edit: "rules" });
  const texts = [await editor(page).textContent()];
  for (let index = 1; index < (await others(page).locator("option").count()); index++) {
    await others(page).selectOption({ index });
    await expect(editor(page)).not.toHaveText(texts.at(-1));
    texts.push(await editor(page).textContent());
  }
  return texts;
}

test("a draft that is replaced stays among the others, until it is deleted", async ({ page }) => {
  await open(page, { view: "rules", edit: "rules" });
  await editor(page).fill(file("mine"));
  await open(page, { view: "rules", rules: file("theirs") });
  await button(page, "Replace my draft with this").click();
  expect(await stored(page)).toEqual([file("theirs"), file("mine")]);
  await button(page, "Replace my draft with this").click();
  expect(await stored(page)).toEqual([file("mine"), file("theirs")]);
  await button(page, "Delete this one").click();
  expect(await stored(page)).toEqual([file("mine")]);
});

test("a changed copy of a link's file is stored beside the draft", async ({ page }) => {
  await open(page, { view: "rules", edit: "rules" });
  await editor(page).fill(file("mine"));
  await open(page, { view: "rules", rules: file("theirs") });
  await editor(page).press("Control+End");
  await editor(page).pressSequentially(", changed");
  expect(await stored(page)).toEqual([file("mine"), file("theirs, changed")]);
});

test("after Back the text is still the draft, and the later one is kept too", async ({ page }) => {
  await open(page, { view: "rules", edit: "rules" });
  await editor(page).fill(file("first"));
  await page.getByLabel("Last move loses").check();
  await editor(page).fill(file("second"));
  await expect(page).toHaveURL(/second/);
  await page.goBack();
  await expect(editor(page)).toHaveText(file("first"));
  await page.reload();
  await expect(page.getByText("an earlier state of your draft")).toBeVisible();
  await editor(page).fill(file("third"));
  await expect(page.getByText("Your draft is kept")).toBeVisible();
  expect(await stored(page)).toEqual([file("third"), file("second")]);
});

test("two tabs do not overwrite each other's work", async ({ page, context }) => {
  const tab = await context.newPage();
  await open(page, { view: "rules", edit: "rules" });
  await open(tab, { view: "rules", edit: "rules" });
  await expect(editor(tab)).toBeVisible();
  await retype(page, file("here"));
  await expect.poll(() => tab.evaluate("localStorage['sprague.rules']")).toBe(file("here"));
  await tried(tab).fill("rules.lua 7");
  await expect(editor(tab)).toContainText("Take one stone");
  await retype(tab, file("there"));
  expect(await stored(tab)).toEqual([file("there"), file("here")]);
});

test("undo reaches back over another view, the other file and an example", async ({ page }) => {
  await open(page, { view: "rules", rules: file("mine") });
  await editor(page).fill("oops");
  await page.getByRole("navigation").getByRole("link", { name: "Solve" }).click();
  await page.getByRole("link", { name: "Own rules" }).click();
  await page.getByLabel("A graph").check();
  await page.getByLabel("Rules in Lua").check();
  await pick(page, "Open an example…", "halving.lua");
  await button(page, "Back to my draft").click();
  await editor(page).press("Control+z");
  expect(await stored(page)).toEqual([file("mine")]);
});

test("a full storage is told, and takes no draft away", async ({ page }) => {
  await open(page, { view: "rules", edit: "rules" });
  await editor(page).fill(file("mine"));
  await page.evaluate(() => {
    for (let size = 1 << 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem(`${size}`, "x".repeat(size));
      } catch {}
    }
  });
  await open(page, { view: "rules", rules: file("its") });
  await button(page, "Replace my draft with this").click();
  await expect(page.getByRole("alert")).toContainText("is not kept");
  expect(await stored(page)).toEqual([file("mine")]);
});

test("the editor and the position of each file stay as they were left", async ({ page }) => {
  await open(page, { view: "rules", edit: "rules" });
  await tried(page).fill("rules.lua 77");
  await page.getByLabel("A graph").check();
  await editor(page).fill("x -> y");
  await tried(page).fill("");
  await page.reload();
  await expect(editor(page)).toHaveText("x -> y");
  await tried(page).fill("nim 1 + graph:graph.txt x");
  await expect(page.getByText("The second player wins")).toBeVisible();
  await page.getByLabel("Rules in Lua").check();
  await expect(tried(page)).toHaveValue("rules.lua 77");
  await page.getByLabel("A graph").check();
  await expect(tried(page)).toHaveValue("nim 1 + graph:graph.txt x");
});

test("a bare stored text is a draft, and a link's position can choose the file", async ({ page }) => {
  await open(page);
  await page.evaluate("localStorage['sprague.graph'] = 'p -> q'");
  await open(page, { view: "rules", try: "geography:graph.txt p" });
  await expect(editor(page)).toHaveText("p -> q");
  await tried(page).fill("");
  await expect(page.getByLabel("A graph")).toBeChecked();
});
