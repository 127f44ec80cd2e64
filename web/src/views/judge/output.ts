// Cuts an output into the answers of its cases, and compares it with the one that is expected.

import type { Judge, Judged } from "../../solver/protocol";

/** A heading that was copied with a sample. */
const TITLE = /^\s*((sample|example)\s+output|output|样例输出|输出样例|输出)\s*#?\d*\s*[:：]?\s*\n/i;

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
export function expectedAnswers(text: string, { line, separator = "\\n" }: Judge): string[] {
  const cut = (whole: string, between: string | RegExp) => whole.split(between).filter((own) => own.trim());
  const [body, gap] = [text.replace(TITLE, ""), separator.replaceAll("\\n", "\n")];
  if (gap.trim()) return cut(body, gap.trim()).map(tidy);
  const between = gap.includes("\n") ? /[\r\n]/ : /\s/;
  return inGroups(cut(body, between), Math.max(1, cut(line.replaceAll("\\n", "\n"), between).length));
}

/** The words for a win and a loss that would make `ours` the `expected` answers, if there are such. */
export function fittingWords(
  ours: string[],
  expected: string[],
  { words, line }: Judge,
): string[] | undefined {
  if (line !== "{answer}" || ours.length !== expected.length) return undefined;
  const loss = words?.split(/[,，]/)[1]?.trim() ?? "0";
  const fitting = [false, true].map((isLoss) => [
    ...new Set(expected.filter((_, at) => (ours[at] === loss) === isLoss)),
  ]);
  const found = fitting.flat();
  // Other counts, or our own words swapped, are a sign of another game.
  const areNew = found.some((word) => !ours.includes(word) && (words !== undefined || /\D/.test(word)));
  const arePlain = fitting.every((own) => own.length === 1) && !found.join("").includes(",");
  return areNew && arePlain && found[0] !== found[1] ? found : undefined;
}
