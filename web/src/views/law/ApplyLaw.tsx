import { useWords } from "../../language";
import { PROOF } from "../../language/views/proof";
import { flag } from "../../parts/Choice";
import { Link } from "../../parts/Link";
import type { Address } from "../../state/address";

interface Props {
  game: string;
  /** How many numbers a position has. */
  width: number;
  isGuess: boolean;
  address: Address;
}

/** Leads from a law to its answer for a position that no table reaches. */
export function ApplyLaw({ game, width, isGuess, address }: Props) {
  const p = game.trim() + " 10^12".repeat(width);
  const t = useWords(PROOF);
  return (
    <p class="row">
      <Link class="button" from={address} to={{ view: "solve", p, guess: flag(isGuess) }}>
        {t.apply(p)}
      </Link>
    </p>
  );
}
