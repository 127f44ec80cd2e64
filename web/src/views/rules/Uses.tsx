import { useWords } from "../../language";
import { RULES } from "../../language/views/rules";
import { Link } from "../../parts/Link";
import type { Address } from "../../state/address";
import { editedFile, fileOf, names } from "../../state/files";

/** The term of `position` that the file in the editor is the game of, or else its first. */
export function ownTerm(address: Address, position: string): string {
  const terms = position.split(/\s[+＋]\s/).map((term) => term.trim());
  return terms.find((term) => names(address, term, editedFile(address))) ?? terms[0] ?? "";
}

export function gameOf(term: string): string {
  const [word = ""] = term.split(/\s/);
  return /^\d+(\.\.|[^.!]|$)/.test(word) ? "nim" : word;
}

/** Links that take the position, or its game, to the other views. */
export function Uses({ address, position }: { address: Address; position: string }) {
  const [words, t] = [useWords(), useWords(RULES)];
  const term = ownTerm(address, position);
  const game = gameOf(term);
  // A table of a graph needs vertices that are numbers.
  const hasTable = fileOf(term) !== "graph" || /^graph.*\s\d+$/i.test(term);
  const uses: Partial<Address>[] = [
    { view: "solve", p: position },
    { view: "play", p: position },
    { view: "explore", game, to: "30" },
    { view: "list", game },
    { view: "tally", game },
  ];
  return (
    <>
      <span class="quiet">{t.useIn}</span>
      {uses.slice(0, hasTable ? 5 : 2).map((to) => (
        <Link key={to.view} class="button" from={address} to={to}>
          {to.view && words.views[to.view]}
        </Link>
      ))}
    </>
  );
}
