import type { FunctionComponent } from "preact";
import { useWords } from "../../language";
import { PLAY } from "../../language/views/play";
import type { Area } from "../../solver/protocol";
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

/** A sentence on each way to move in these areas. */
export function howToPlay(areas: Area[], how: typeof PLAY.en.how): string[] {
  const sentences = areas.flatMap((area) => {
    const { picture, takes, cuts, leavesThree } = area;
    if (picture === "pins") return [takes && how.pins, cuts && how.cuts, leavesThree && how.three];
    return picture ? [how[picture as keyof typeof how]] : [how.list, area.hasLimit && how.limit];
  });
  return [...new Set(sentences)].filter((sentence) => sentence !== false);
}

export function AreaView(props: PictureProps) {
  const [words, t] = [useWords(), useWords(PLAY)];
  const { label, game, picture = "", pieces, leavesThree } = props.area;
  const [Row, Picture, [piece]] = [ROWS[picture], OF_ONE_PIECE[picture], pieces];
  // A formula may leave empty rows.
  const standing = Row ? pieces.filter(({ numbers }) => numbers?.[0]) : pieces;
  const names = standing.map(({ name }, at) => (at ? name.replace(`${game} `, "") : name));
  const name = names.join(" + ") || `${game} ${Row ? 0 : words.nothing}`;
  return (
    <li class={`${Row ? "beside" : Picture ? "stacked" : ""} ${props.last ? "last" : ""}`}>
      <span class="name" title={name}>
        <span class="index">#{label}</span> {name}
      </span>
      <div class="piece">
        {Row && <Row {...props} />}
        {Picture && piece && <Picture {...props} piece={piece} />}
        {!picture && piece && <MoveList key={piece.name} {...props} piece={piece} />}
        {leavesThree && (
          <details>
            <summary>{t.threeRows}</summary>
            {standing.map((row) => {
              const options = row.options.filter(({ move }) => move.to.length > 2);
              return (
                <div key={`${row.offset} ${row.name}`}>
                  <p class="name">{row.name}</p>
                  <MoveList {...props} piece={{ ...row, options }} />
                </div>
              );
            })}
          </details>
        )}
      </div>
    </li>
  );
}
