import { answerOf, expect, open, test } from "./site";

function watchModules(page): string[] {
  const fetched: string[] = [];
  page.context().on("request", (request) => {
    fetched.push(...(/sprague_(basic|web)_bg/.exec(request.url())?.slice(1) ?? []));
  });
  return fetched;
}

test("the full module is fetched when it is first needed, and then kept", async ({ page }) => {
  const fetched = watchModules(page);
  await open(page, { p: "cram 3x4 + kayles 9" });
  const answer = await answerOf(page);
  await page.getByRole("navigation").getByRole("link", { name: "Play" }).click();
  await expect(page.locator(".cells")).toBeVisible();
  expect(fetched).toEqual(["basic"]);
  await page.getByRole("link", { name: "Explore" }).click();
  await expect(page.locator(".sheet")).toBeVisible();
  await page.goBack();
  await page.goBack();
  expect(await answerOf(page)).toEqual(answer);
  expect(fetched).toEqual(["basic", "web"]);
});

test("a link that needs the full module fetches no other", async ({ page }) => {
  const fetched = watchModules(page);
  const links: [Record<string, string>, string][] = [
    [{ view: "explore" }, ".sheet"],
    [{ view: "judge" }, ".answers a"],
    [{ view: "rules", edit: "rules" }, ".verdict"],
    [{ p: "node-kayles:graph.txt" }, ".verdict"],
  ];
  for (const [fields, last] of links) {
    await open(page, fields);
    await expect(page.locator(last).first()).toBeVisible();
    expect(fetched.splice(0), JSON.stringify(fields)).toEqual(["web"]);
  }
});

test("a game that needs a file says so, whichever module is running", async ({ page }) => {
  for (const p of ["hackenbush a", "geography a", "graph a"]) {
    await open(page, { p });
    await expect(page.getByRole("alert"), p).toContainText(":FILE");
  }
  for (const p of ["hackenbush:other.txt a", "node-kayles:other.txt"]) {
    await open(page, { p });
    await expect(page.getByRole("alert"), p).toContainText("The page has only");
  }
});

test("a view that cannot be fetched says so, and Solve goes on", async ({ page }) => {
  await page.route(/assets\/Tally-/, (route) => route.abort());
  await open(page, { view: "tally" });
  await expect(page.getByRole("alert")).toContainText("could not be fetched");
  await page.getByRole("link", { name: "Solve" }).click();
  await answerOf(page);
});

test("if the full module does not come, Solve goes on, and it is asked for again", async ({ page }) => {
  await open(page, { p: "1 2" });
  await answerOf(page);
  await page.route(/sprague_web_bg/, (route) => route.abort(), { times: 1 });
  await page.getByLabel("Position").fill("graph:graph.txt d");
  await expect(page.getByRole("alert")).toBeVisible();
  await page.getByLabel("Position").fill("4 4");
  await expect(page.getByText("The second player wins")).toBeVisible();
  await page.getByLabel("Position").fill("graph:graph.txt d");
  await expect(page.getByText("The first player wins")).toBeVisible();
});
