import type { FunctionComponent } from "preact";
import { useWords } from "../../language";
import type { PLAY } from "../../language/views/play";
import type { Area, Piece } from "../../solver/protocol";
import { Cells } from "./Cells";
import { Coins } from "./Coins";
import { Edges } from "./Edges";
import { MoveList } from "./MoveList";
import { Network } from "./Network";
import { Pins } from "./Pins";
import type { PictureProps, PieceProps } from "./picture";
import { Queen } from "./Queen";
import { Stones } from "./Stones";
import { Vertices } from "./Vertices";

/** These may be left with no piece, or with several. */
const ROWS: Record<string, FunctionComponent<PictureProps>> = { stones: Stones, pins: Pins };

const OF_ONE_PIECE: Record<string, FunctionComponent<PieceProps>> = {
  queen: Queen,
  coins: Coins,
  run: Coins,
  corners: Coins,
  slide: Coins,
  jump: Coins,
  bush: Network,
  walk: Network,
  vertices: Vertices,
  edges: Edges,
  dominoes: Cells,
  discs: Cells,
  queens: Cells,
  bar: Cells,
  crosses: Cells,
};

/** No two points in a row can show a move that leaves three parts. */
function needsList({ picture }: Area, { options }: Piece): boolean {
  return !picture || options.some(({ move }) => move.to.length > 2);
}

/** A sentence on each way to move in these areas. */
export function howToPlay(areas: Area[], how: typeof PLAY.en.how): string[] {
  const sentences = areas.flatMap((area) => {
    const { picture, takes, cuts, pieces } = area;
    const listed = pieces.some((piece) => needsList(area, piece));
    if (picture === "pins") return [takes && how.pins, cuts && how.cuts, listed && how.list];
    return picture ? [how[picture as keyof typeof how]] : [how.list, area.hasLimit && how.limit];
  });
  return [...new Set(sentences)].filter((sentence) => sentence !== false);
}

export function AreaView(props: PictureProps) {
  const words = useWords();
  const { area } = props;
  const { label, game, picture = "", pieces } = area;
  const [Row, Picture, [piece]] = [ROWS[picture], OF_ONE_PIECE[picture], pieces];
  const names = pieces.map(({ name }, at) => (at ? name.replace(`${game} `, "") : name));
  const name = names.join(" + ") || `${game} ${Row ? 0 : words.nothing}`;
  return (
    <li class={Row ? "beside" : Picture && "stacked"}>
      <span class="name" title={name}>
        <span class="index">#{label}</span> {name}
      </span>
      <div class="piece">
        {Row && <Row {...props} />}
        {Picture && piece && <Picture {...props} piece={piece} />}
        {pieces.map(
          (own) =>
            needsList(area, own) && [
              pieces.length > 1 && <p class="name">{own.name}</p>,
              <MoveList key={`${own.offset} ${own.name}`} {...props} piece={own} />,
            ],
        )}
      </div>
    </li>
  );
}
