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
  const isGraph = fileOf(term) === "graph";
  // The table of a graph ends at its last vertex, and needs them to be numbers.
  const [to, most] = isGraph ? ["1,000,000", "1,000,000"] : ["30", address.most];
  const ofTable: Partial<Address>[] = [
    { view: "explore", game, to },
    { view: "list", game, most },
    { view: "tally", game, most },
  ];
  const uses: Partial<Address>[] = [
    { view: "solve", p: position },
    { view: "play", p: position },
    ...(!isGraph || /^graph.*\s\d+$/i.test(term) ? ofTable : []),
  ];
  return (
    <>
      <span class="quiet">{t.useIn}</span>
      {uses.map((use) => (
        <Link key={use.view} class="button" from={address} to={use}>
          {use.view && words.views[use.view]}
        </Link>
      ))}
    </>
  );
}
