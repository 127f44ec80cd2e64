import type { en } from "../../language/en";
import type { Piece } from "../../solver/protocol";
import { Cells } from "./Cells";
import { Coins } from "./Coins";
import { MoveList } from "./MoveList";
import { Network } from "./Network";
import { hasCuts, Pins } from "./Pins";
import type { PictureProps } from "./picture";
import { Queen } from "./Queen";
import { Stones } from "./Stones";
import { Vertices } from "./Vertices";

const PICTURES = {
  stones: Stones,
  pins: Pins,
  queen: Queen,
  coins: Coins,
  run: Coins,
  corners: Coins,
  slide: Coins,
  bush: Network,
  walk: Network,
  vertices: Vertices,
  cover: Cells,
  choose: Cells,
  queens: Cells,
  eat: Cells,
};
type Picture = keyof typeof PICTURES;

const OF_COINS: Record<string, Picture> = {
  "coins:K": "coins",
  turtles: "coins",
  "mock-turtles": "coins",
  ruler: "run",
  corners: "corners",
  "silver-dollar": "slide",
};
const LARGEST_BOARD = 20;

function pictureOf(piece: Piece): Picture | undefined {
  const { usage, verb, onlyTakes, numbers, cells, graph, hasMoreOptions } = piece;
  if (cells && (verb === "cover" || verb === "eat")) return verb;
  if (cells) return usage === "queens" ? "queens" : "choose";
  if (graph && verb === "choose") return hasMoreOptions ? undefined : "vertices";
  if (graph) return usage === "geography:FILE" ? "walk" : "bush";
  if (usage === "corners" && Math.max(...(numbers ?? [])) > LARGEST_BOARD) return undefined;
  if (usage && numbers && OF_COINS[usage]) return OF_COINS[usage];
  if (!usage || !numbers || hasMoreOptions) return undefined;
  if (usage === "wythoff") return Math.max(...numbers) <= LARGEST_BOARD ? "queen" : undefined;
  if (numbers.length !== 1 || usage === "staircase" || usage === "moore:K") return undefined;
  return onlyTakes ? "stones" : "pins";
}

/** A sentence on each kind of picture that is shown. */
export function howToPlay(pieces: Piece[], how: typeof en.play.how): string {
  const sentences = pieces.flatMap((piece) => {
    const picture = pictureOf(piece);
    if (piece.usage === "k-times:K" || piece.usage === "fibonacci-nim")
      return [how.limit, ...(picture ? [how[picture]] : [])];
    if (picture !== "pins") return picture ? [how[picture]] : [];
    return hasCuts(piece) ? [how.pins, how.cuts] : [how.pins];
  });
  return [...new Set(sentences)].join(" ");
}

export function PieceView(props: PictureProps) {
  const picture = pictureOf(props.piece);
  const Picture = picture && PICTURES[picture];
  // No two points in a row can show a move that leaves three parts.
  const needsList = !Picture || props.piece.options.some((option) => option.to.length > 2);
  return (
    <li class={props.piece.cells || picture === "vertices" ? "stacked" : undefined}>
      <span class="name">
        <span class="index">#{props.piece.index + 1}</span> {props.piece.name}
      </span>
      <div class="piece">
        {Picture && <Picture {...props} />}
        {needsList && <MoveList {...props} />}
      </div>
    </li>
  );
}
