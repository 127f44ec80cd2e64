import { expect } from "@playwright/test";
import axe from "axe-core";
import { SCENES, VIOLATIONS } from "../scenes";
import { example, sprague } from "../site";
import { test } from "./driver";

for (const [theme, language, width] of [
  ["light", "en", 1200],
  ["dark", "zh-Hans", 480],
] as const) {
  test(`every view fits, and axe finds no violation: ${theme}, ${language}, ${width} px`, async ({
    webkit,
  }) => {
    await webkit.send("/window/rect", { width, height: 800 });
    await webkit.open({});
    await webkit.run(
      `localStorage["sprague.theme"] = "${theme}"; localStorage["sprague.language"] = "${language}"`,
    );
    for (const [fields, last] of SCENES) {
      const scene = JSON.stringify(fields);
      await webkit.open(fields);
      await webkit.property(last, "tagName");
      expect(await webkit.run("return document.documentElement.lang"), scene).toBe(language);
      expect(await webkit.run("return document.documentElement.scrollWidth"), scene).toBeLessThanOrEqual(
        width,
      );
      expect.soft(await webkit.run(`${axe.source}; return ${VIOLATIONS}`), scene).toEqual([]);
    }
  });
}

test("each module, and Lua, gives the command line's answers", async ({ webkit }) => {
  const files = { rules: example("halving.lua"), graph: example("loop.txt") };
  const positions = [
    "kayles 10^18 + wythoff 3 5 + nim 2^70",
    "officers 20000",
    "cram 3x7",
    "0.28 10^18",
    "graph:graph.txt a b c",
    "rules.lua:3 6 8",
  ];
  for (const p of positions) {
    await webkit.open({ p, ...files });
    const { json } = await webkit.property(".verdict", "dataset");
    expect(JSON.parse(json), p).toEqual(
      JSON.parse(sprague(["solve", p, "--json", "--max-moves", "20"], files).stdout),
    );
  }
});

test("a position is typed, a game is played, and long work is stopped", async ({ webkit }) => {
  await webkit.open({ p: "4" });
  await webkit.type(".large input", " 4");
  await webkit.expectText(".verdict h2", "The second player wins");
  await webkit.open({ view: "play", p: "3 5" });
  await webkit.click("[aria-label='Take 1 from nim 3']");
  await webkit.expectText(".turn p", "#2 take 3, leaving 2");
  await webkit.open({ view: "judge", position: "0.007 {heaps}", input: "1 3\n1 900000", seconds: "600" });
  await webkit.expectText(".output [role=status]:not(.working *)", "so far: 1");
  await webkit.click(".working button");
  await webkit.expectText("[role=alert]:not([hidden])", "Stopped");
});

test("a rule is edited, and its draft is kept", async ({ webkit }) => {
  await webkit.open({ view: "rules", rule: "n -> n - 1" });
  await webkit.click(".cm-line");
  await webkit.type(".cm-content", "; n -> n - 2");
  await webkit.expectText(".proof .formula", "n % 3 == 0");
  await webkit.open({ view: "rules" });
  await webkit.expectText(".cm-content", "n - 2");
});
