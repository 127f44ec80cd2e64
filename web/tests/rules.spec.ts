import { readdirSync } from "node:fs";
import { join } from "node:path";
import { answerOf, button, example, expect, expectSameReason, open, pick, ROOT, sprague, test } from "./site";

const editor = (page) => page.locator(".cm-content");
const alert = (page) => page.getByRole("alert");

test("every example runs unchanged, with the command line's answer", async ({ page }) => {
  for (const name of readdirSync(join(ROOT, "examples")).filter((file) => file.endsWith(".lua"))) {
    await open(page, { view: "rules", edit: "rules" });
    await pick(page, "Open an example…", name);
    const position = await page.getByLabel("Try a position").inputValue();
    const native = sprague(["solve", position, "--json", "--max-moves", "20"], { rules: example(name) });
    await expect.poll(() => answerOf(page), { message: name }).toEqual(JSON.parse(native.stdout));
  }
});

test("faults and the sandbox give the command line's message, at its line", async ({ page }) => {
  const bodies = [
    "move(n -)",
    "move(n - 1.5)",
    "move(-1)",
    "move(1, 2)",
    "io.open('x')",
    "os.exit()",
    "require('os')",
    "debug.sethook()",
    "move(math.random(3))",
    "error('<b>mine</b>')",
    "move(nil + 1)",
    "move(n * (1 << 62))",
    "local function deep(k) return 1 + deep(k) end deep(1)",
  ];
  for (const body of bodies) {
    const rules = `-- 规则\nfunction moves(n)\n  ${body}\nend\n`;
    const { stderr, status } = sprague(["solve", "rules.lua", "3"], { rules });
    await open(page, { view: "rules", try: "rules.lua 3", rules });
    expect(status, body).toBe(2);
    await expect(alert(page), body).toContainText("line 3");
    await expectSameReason(page, stderr, body);
    await expect(page.locator(".cm-lintRange-error").first()).toBeVisible();
  }
});

test("a rule file that never ends, or eats memory, is stopped", async ({ page }) => {
  const files = [
    "while true do end",
    "function moves(n) while true do pcall(function() while true do end end) end end",
    "function moves(n) local all = {} while true do all[#all + 1] = ('x'):rep(1e7) .. #all end end",
    "function moves(n) while true do print('x') end end",
    "function moves(n) ('a'):rep(50):find(('a?'):rep(50) .. ('a'):rep(50) .. 'b') end",
  ];
  for (const rules of files) {
    await open(page, { p: "rules.lua 3", rules, seconds: "1" });
    await expect(alert(page), rules).toContainText(/time|seconds|memory| s\b/, { timeout: 30_000 });
    await expect(page.locator(".problem.broken")).toHaveCount(0);
    await page.getByLabel("Position").fill("4 4");
    await expect(page.getByText("The second player wins")).toBeVisible();
  }
});

test("a draft survives a reload and a link, and feeds the other views", async ({ page }) => {
  await open(page, { view: "rules", edit: "rules" });
  await editor(page).fill("function moves(n) if n > 2 then move(n - 3) end end -- mine");
  await expect(page.getByText("Your draft is kept")).toBeVisible();
  await open(page, { view: "rules", rules: "function moves(n) end -- theirs" });
  await expect(page.getByText("This is not your draft")).toBeVisible();
  await editor(page).pressSequentially(" ");
  await open(page, { view: "rules", edit: "rules" });
  await expect(editor(page)).toContainText("-- mine");
  await page.getByRole("main").getByRole("link", { name: "Explore" }).click();
  await expect(page.locator(".sheet tbody tr").first().locator("td")).toHaveText([..."0001110001"]);
  await page.goBack();
  await page.getByRole("main").getByRole("link", { name: "Play" }).click();
  await button(page, "→ 7").click();
  await expect(page.locator(".pieces .name")).toHaveText("#1 rules.lua 4");
});

test("the user's text stays text", async ({ page }) => {
  const markup = "<img/src=x/onerror=alert(1)>";
  await open(page, { p: "graph:graph.dot a", graph: `digraph { a -> "${markup}" }` });
  await expect(page.locator(".moves")).toContainText(markup);
  await open(page, { view: "rules", rules: `print("${markup}") function moves(n) error("${markup}") end` });
  await expect(alert(page)).toContainText(markup);
  await expect(page.locator("main > pre")).toContainText(markup);
  await expect(page.locator("main img")).toHaveCount(0);
});

test("Lua and the editor are fetched only when they are used", async ({ page }) => {
  const fetched = new Set();
  page.context().on("request", (request) => fetched.add(/glue|Editor/.exec(request.url())?.[0]));
  await open(page);
  await answerOf(page);
  expect([...fetched]).toEqual([undefined]);
  await page.getByRole("link", { name: "Own rules" }).click();
  await answerOf(page);
  await expect.poll(() => [...fetched].sort()).toEqual(["Editor", undefined]);
  await page.getByLabel("Rules in Lua").check();
  await expect.poll(() => [...fetched].sort()).toEqual(["Editor", "glue", undefined]);
});

test("Lua has the same library as on the command line", async ({ page }) => {
  const rules = `local names = {}
    for _, library in ipairs({ _G, math, string, table, utf8 }) do
      for name in pairs(library) do names[#names + 1] = name end
    end
    table.sort(names)
    for at = 1, #names, 10 do print(table.concat(names, " ", at, math.min(at + 9, #names))) end
    print(math.pow(2, 5), math.log10(1000), math.ldexp(3, 4), math.frexp((1 << 53) - 1))
    local order = { __lt = function(a, b) return #a < #b end }
    print(setmetatable({}, order) <= setmetatable({ 1 }, order), next({ b = 1, a = 2 }))
    function moves(n) end`;
  await open(page, { view: "rules", rules });
  await expect(page.locator("main > pre")).toHaveText(sprague(["solve", "rules.lua", "1"], { rules }).stderr);
});

test("no other file's name runs the page's own", async ({ page }) => {
  for (const p of ["examples/cutting.lua 4 2", "graph:other.txt a"]) {
    await open(page, { p });
    await expect(alert(page)).toContainText("The page has only");
  }
  await open(page, { p: "graph：graph.txt a", graph: "a b" });
  await expect(page.getByText("The first player wins")).toBeVisible();
});

test("a file too long for a link survives a reload, and its link says what is missing", async ({ page }) => {
  await open(page, { p: "rules.lua 2", rules: `function moves(n) end --${"x".repeat(40_000)}` });
  await page.getByLabel("Position").fill("rules.lua 1");
  await expect(page.getByText("too long for a link")).toBeVisible();
  await page.reload();
  await expect(page.getByText("The second player wins")).toBeVisible();
  const link = page.url();
  await page.goto("about:blank");
  await page.goto(link);
  await expect(page.getByText("Ask its sender")).toBeVisible();
  await expect(page.locator(".problem")).toBeVisible();
});
