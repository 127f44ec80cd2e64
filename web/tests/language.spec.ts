// The page speaks both languages throughout, and in its own terms.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { GAMES, GRAPH_GAMES } from "../generated/solver";
import * as english from "../src/language/solver/en";
import * as chinese from "../src/language/solver/zh";
import { button, example, expect, HEAVY, open, ROOT, test } from "./site";

const HAN = /\p{Script=Han}/u;

function sources(folder: string, ending: string): string[] {
  const files = readdirSync(join(ROOT, folder), { recursive: true, encoding: "utf8" });
  const own = files.filter((file) => file.endsWith(ending) && !/(tests|^message)\.rs$/.test(file));
  return own.map((file) => readFileSync(join(ROOT, folder, file), "utf8"));
}

/** Every sentence that the solver can say. Only the macro makes one. */
function templates(): string[] {
  const code = ["src", "front/src", "web/answers/src"].flatMap((folder) => sources(folder, ".rs")).join("");
  expect(code).not.toContain("of_template");
  const calls = code.replace(/\\\n\s*/g, "").matchAll(/message!\(\s*(?:plain\s+)?("(?:\\.|[^"\\])*")?/g);
  return [...new Set([...calls].map(([, literal]) => JSON.parse(literal)))];
}

/** Values that are English words from elsewhere, and that a translation may leave out. */
const DISPENSABLE = ["{error}", "{doing}", "{run}", "{rule}", "{part}", "{kind}", "{goto}", "{iterator}"];

const hasWords = (template: string) => /[a-z]{2}/.test(template.replace(/\{\w+\}|`[^`]*`/g, ""));
const namesIn = (template: string) => template.match(/\{\w+\}/g) ?? [];

test("every sentence of the solver has its Chinese, with the same values", () => {
  const all = templates();
  expect(all.filter(hasWords).filter((one) => !HAN.test(chinese.sentences[one] ?? ""))).toEqual([]);
  const own = [...Object.entries(chinese.sentences), ...Object.entries(english.sentences)];
  expect(own.filter(([template]) => !all.includes(template))).toEqual([]);
  for (const [template, text] of [
    ...own,
    ...Object.entries({ ...chinese.lua.faults, ...chinese.lua.parts }),
  ]) {
    const needed = namesIn(template).filter((name) => !DISPENSABLE.includes(name));
    expect(namesIn(template), text).toEqual(expect.arrayContaining(namesIn(text)));
    expect(namesIn(text), text).toEqual(expect.arrayContaining(needed));
  }
  expect([...GAMES, ...GRAPH_GAMES].filter((game) => !HAN.test(game.zh))).toEqual([]);
});

test("no sentence names an option of the command line", () => {
  const shown = templates().flatMap((one) => [english.sentences[one] ?? one, chinese.sentences[one] ?? ""]);
  expect(shown.filter((text) => /--[a-z]/.test(text))).toEqual([]);
});

test("every fault of the sandbox has its Chinese", () => {
  const prelude = sources("front/src/rule_file/prelude", ".lua")
    .join("")
    .replace(/\n\s*\.\. /g, " .. ");
  const calls = prelude.match(/\b(refuse\w*|error)\(.*/g) ?? [];
  const phrases = calls.flatMap((call) =>
    [...call.matchAll(/"([^"]*)"/g)].flatMap(([, text]) => text.split("%.17g")),
  );
  const known = Object.keys({ ...chinese.lua.faults, ...chinese.lua.parts });
  expect(phrases.length).toBeGreaterThan(30);
  expect(phrases.filter(hasWords).filter((phrase) => !known.some((own) => own.includes(phrase)))).toEqual([]);
});

/** The words of an element that are English, and are neither code nor a name that both languages use. */
function englishIn(locator) {
  return locator.evaluateAll((all) =>
    all.flatMap((element) => {
      const copy = element.cloneNode(true);
      for (const code of copy.querySelectorAll("code, dt")) code.remove();
      return copy.textContent.match(/\b[a-z]{2,} [a-z]{2,}\b/gi) ?? [];
    }),
  );
}

test.describe("in a Chinese browser", () => {
  test.use({ locale: "zh-CN" });

  test("the language is the browser's until it is switched", async ({ page }) => {
    await open(page, { p: "bash:3 10" });
    await expect(page.locator(".verdict h2")).toHaveText("先手必胜");
    await expect(page.locator(".remarks dd").last()).toContainText("余数 10 mod 4 = 2");
    await button(page, "English").click();
    await page.reload();
    await expect(page.locator(".verdict h2")).toHaveText("The first player wins");
  });

  test("a mistake or a refusal in any view is told in Chinese", async ({ page }) => {
    const lua = (body: string) => ({ p: "rules.lua 3", rules: `function moves(n)\n${body}\nend` });
    const links: Record<string, string>[] = [
      ...["kales 4", "5 -7", "wythoff 3", "cram 0x3", "0.8g 3", "10^999999"].map((p) => ({ p })),
      { p: "cram 5x5", steps: "1000" },
      { p: "0.6 10^30", seconds: "1" },
      { p: "rule 3", rule: "n -> n ^ 2" },
      { p: "rule 3", rule: "n -> (n - 1" },
      { p: "graph:graph.txt 1", graph: "3 2\n1 2\n2 3" },
      { p: "graph:graph.graphml a", graph: "<graphml><graph></oops>" },
      { p: "graph:graph.txt a", graph: "a b", graphDirection: "sideways" },
      ...[
        "move(n -)",
        "move(-1)",
        "move(n / 2)",
        "move(1, 2)",
        "io.open('x')",
        "for i = 1, {} do end",
        "if n then",
        "break",
        "move(n << 63)",
        "move(n // 0)",
        "table.insert()",
      ].map(lua),
      { view: "play", p: "kayles 5", moves: "1 1" },
      { view: "explore", game: "cram" },
      { view: "list", least: "9", most: "3" },
      { view: "tally", mod: "0" },
      { view: "judge", case: "n m" },
      { view: "judge", cases: "zz" },
      { view: "judge", line: "{oops}" },
      { view: "judge", input: "3\n1 2" },
    ];
    for (const fields of links) {
      await open(page, fields);
      await expect(page.locator(".reason"), JSON.stringify(fields)).toContainText(HAN);
      expect(await englishIn(page.getByRole("alert")), JSON.stringify(fields)).toEqual([]);
    }
    await open(page, lua("move(n，1)"));
    await expect(page.locator(".reason")).toContainText("全角的标点");
    await open(page, lua("error('the number is mine')"));
    await expect(page.locator(".reason")).toContainText("the number is mine");
  });

  test("so are laws, notes and moves", HEAVY, async ({ page }) => {
    const rules = example("proper-divisor.lua");
    const scenes: [Record<string, string>, string, string][] = [
      [{ view: "explore", game: "rules.lua", rules }, ".law pre", "二进制末尾 0 的个数"],
      [{ p: "rules.lua 10^12", guess: "1", rules }, ".verdict .guess", "二进制末尾 0 的个数"],
      [{ view: "tally", game: "rules.lua", most: "1e12", guess: "1", rules }, ".tally .guess", "逐个检验"],
      [{ view: "judge", input: "样例\n1 1\n0\n7" }, ".output > div > .quiet", "已跳过标题行"],
      [{ p: "fibonacci-nim 17" }, ".moves .deed", "取走 1 个，剩下 16"],
    ];
    for (const [fields, place, words] of scenes) {
      await open(page, { ...fields, seconds: "60" });
      await expect(page.locator(place).first()).toContainText(words);
      expect(await englishIn(page.locator(place))).toEqual([]);
    }
  });

  test("if the Chinese sentences do not come, the English ones serve", async ({ page }) => {
    await open(page);
    await expect(page.locator(".verdict")).toBeVisible();
    await page.route(/assets\/zh-/, (route) => route.abort());
    await page.getByLabel("局面").fill("kales 4");
    await expect(page.locator(".reason")).toContainText("There is no game");
  });
});

test("a mistake is shown at its field", async ({ page }) => {
  const cases: [Record<string, string>, string, string, string][] = [
    [{}, "Position", "kales 4", "did you mean"],
    [{ view: "play" }, "Position", "5 x", "is not a number"],
    [{ view: "explore" }, "Game", "kales", "did you mean"],
    [{ view: "explore" }, "Up to", "1,00", "is not a number"],
    [{ view: "explore" }, "Check your own law", "n ^ 2", "a power to some"],
    [{ view: "list" }, "Each from", "-1", "is negative"],
    [{ view: "list" }, "Grundy value", "x", "is not a number"],
    [{ view: "tally" }, "Modulo", "1.5", "is a fraction"],
    [{ view: "tally" }, "Only where", "z < 1", "no name z"],
    [{ view: "tally" }, "Add up", "a +", "the line ends"],
    [{ view: "rules" }, "Try a position", "rule x", "is not a number"],
    [{ view: "judge" }, "The numbers of a case", "", "Name the numbers"],
    [{ view: "judge" }, "Numbers that come once", "k[", "Expected a name"],
    [{ view: "judge" }, "The line of each answer", "Case", "Expected {answer}"],
    [{ view: "judge", answer: "winner" }, "Words for a win", "Yes", "two or three words"],
    [{ view: "judge" }, "Input", "2\n3 x", "is not a number"],
    [
      { view: "rules", edit: "graph", graphColumns: "1" },
      "Columns of the ends",
      "2",
      "two different columns",
    ],
  ];
  for (const [fields, name, text, reason] of cases) {
    await open(page, fields);
    const field = page.getByRole("textbox", { name: new RegExp(`^${name}`) });
    await field.fill(text);
    await expect(field, name).toHaveAccessibleDescription(new RegExp(reason));
    await expect(page.locator("[aria-invalid=true]"), name).toHaveCount(1);
    await expect(page.getByRole("alert"), name).toHaveCount(1);
    const [box, alert] = [await field.boundingBox(), await page.getByRole("alert").boundingBox()];
    expect(Math.abs(alert.y - box.y - box.height), name).toBeLessThan(110);
  }
});
