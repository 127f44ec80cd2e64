// Cuts an output into the answers of its cases, and compares it with the one that is expected.

import type { Judge, Judged } from "../../solver/protocol";

/** A heading that was copied with a sample. */
const TITLE = /^\s*((sample|example)\s*)?(output|(样例)?输出(样例)?)[ #\d:：]*(copy|复制)?[^\S\r\n]*[\r\n]/i;

/** A judge takes any blanks for one. */
function tidy(text: string): string {
  return text.trim().replace(/\s+/g, " ");
}

function inGroups(pieces: string[], size: number): string[] {
  const group = (_: unknown, at: number) => tidy(pieces.slice(at * size, (at + 1) * size).join(" "));
  return Array.from({ length: Math.ceil(pieces.length / size) }, group);
}

/** What is printed for the cases from number `first` on, without cutting up all of it. */
export function answersFrom(judged: Judged, first: number, most: number): string[] {
  const [output, count] = [judged.byLines ?? judged.output, Math.min(most, judged.count - first)];
  if (count <= 0) return [];
  let start = 0;
  for (let line = 0; line < first * judged.linesEach; line++) start = output.indexOf("\n", start) + 1;
  return inGroups(output.slice(start).split("\n", count * judged.linesEach), judged.linesEach);
}

/** The answers in `text`, if it is laid out as `request` prints them. */
export function expectedAnswers(text: string, { line, separator = "\\n" }: Judge, judged?: Judged): string[] {
  const gap = separator.replaceAll("\\n", "\n");
  const between = gap.trim() || (gap.includes("\n") ? /[\r\n]/ : /\s/);
  const cut = (whole: string) => whole.split(between).filter((piece) => piece.trim());
  const pieces = cut(text.replace(TITLE, ""));
  const ours = judged ? answersFrom(judged, 0, pieces.length) : [];
  const [least, answers] = [Math.max(1, cut(line.replaceAll("\\n", "\n")).length), [] as string[]];
  for (let at = 0; at < pieces.length; ) {
    // An answer may have the separator in it, as `Alice wins` has a space.
    const size = Math.max(least, cut(ours[answers.length] ?? "").length);
    answers.push(tidy(pieces.slice(at, at + size).join(gap.trim() || " ")));
    at += size;
  }
  return answers;
}

/** The line that numbers its cases as `expected` does, if that does so and `line` does not. */
export function fittingLine(expected: string[], { line }: Judge): string | undefined {
  const [, before, after] = /^([^\d{}]*)1([^\p{L}\p{N}{}]+)\S/u.exec(expected[0] ?? "") ?? [];
  const fits = expected.every((answer, at) => answer.startsWith(`${before}${at + 1}${after}`));
  return fits && !line.includes("{case}") ? `${before}{case}${after}{answer}` : undefined;
}

/** The words for a win and a loss that would make `ours` the `expected` answers, if there are such. */
export function fittingWords(ours: string[], expected: string[], request: Judge): string[] | undefined {
  const [own, wanted] = [ours, expected].map((all) =>
    all.map((text, at) => wordIn(text, at + 1, request.line)),
  );
  if (!own || !wanted || own.length !== wanted.length || wanted.includes("")) return undefined;
  const loss = request.words?.split(/[,，]/)[1]?.trim() ?? "0";
  const fitting = [false, true].map((isLoss) => [
    ...new Set(wanted.filter((_, at) => (own[at] === loss) === isLoss)),
  ]);
  const found = fitting.flat();
  // Other numbers, or our own words swapped, are a sign of another game or of another line.
  const areWords = found.every((word) => /^([^\d,]+|[01])$/.test(word)) && found[0] !== found[1];
  const areNew = found.some((word) => !own.includes(word));
  return areWords && areNew && fitting.every((words) => words.length === 1) ? found : undefined;
}

/** What stands for `{answer}` in what was printed for a case. It is empty if `line` does not fit. */
function wordIn(printed: string, number: number, line: string): string {
  const filled = line.replaceAll("{case}", `${number}`).replaceAll("\\n", " ");
  const [before = "", after = ""] = filled.split("{answer}").map(tidy);
  const fits = printed.startsWith(before) && printed.endsWith(after);
  return fits ? printed.slice(before.length, printed.length - after.length).trim() : "";
}
