import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useWords } from "../../language";
import { PLAY } from "../../language/views/play";
import { Choice, flag } from "../../parts/Choice";
import { Deed, Labels } from "../../parts/MoveName";
import { Pager } from "../../parts/Pager";
import { PositionForm, positionOf } from "../../parts/PositionForm";
import { Status } from "../../parts/Status";
import { byField, useAnswer } from "../../solver/useAnswer";
import { type Address, go } from "../../state/address";
import { question, solving } from "../../state/files";
import { Reasoning } from "../solve/Reasoning";
import { Verdict } from "../solve/Verdict";
import { Areas } from "./Areas";
import { Instructions, NoMove } from "./Instructions";
import "../../styles/play.css";

/** The solver waits this long, so that the eye can follow its move. */
const REPLY_DELAY = 600;

export function Play({ address }: { address: Address }) {
  const words = useWords();
  const t = useWords(PLAY);
  const position = positionOf(address);
  const moves = address.moves?.split("\n") ?? [];
  const [isFriend, isSecond] = [address.friend === "1", address.second === "1"];
  const game = { moves, misere: address.misere === "1" };
  const [page, setPage] = useState({ position, first: 0 });
  const first = page.position === position ? page.first : 0;
  const work = useAnswer(
    position.trim() ? question(address, "board", position, { ...game, first }) : undefined,
  );
  const board = work.answer;
  // The board that is shown may be a moment behind the address.
  const { moves: shownMoves, misere } = work.asked?.request ?? game;
  const isSolversAfter = (list: string[]) => !isFriend && list.length % 2 === (isSecond ? 0 : 1);
  const isSolversTurn = isSolversAfter(shownMoves);
  const isLive = board?.canMove === true && !work.isBusy;

  // A hint and a tried move belong to one turn.
  const turn = JSON.stringify([position, moves, game.misere]);
  const [hinted, setHinted] = useState<string>();
  const [tried, setTried] = useState<{ turn: string; moves: string[] }>();
  const trial = useAnswer(
    tried?.turn === turn
      ? question(address, "board", position, { ...game, moves: tried.moves, first })
      : undefined,
  );
  const [isExplaining, setExplaining] = useState(false);
  const advice = useAnswer(
    isLive && (isSolversTurn || hinted === turn) ? question(address, "bestMove", position, game) : undefined,
  );
  const why = useAnswer(
    isExplaining && board && !trial.isBusy ? solving(address, board.position) : undefined,
  );
  const best = advice.isBusy ? undefined : advice.answer;

  const played = (list: string[]) => ({ moves: list.join("\n") || undefined });
  const reply = isSolversTurn && best ? played([...moves, best.typed]).moves : undefined;
  useLayoutEffect(() => {
    if (!reply) return;
    const timer = setTimeout(() => go({ moves: reply }, "replace"), REPLY_DELAY);
    return () => clearTimeout(timer);
  }, [reply]);

  const heading = useRef<HTMLHeadingElement>(null);
  const makeMove = (typed: string) =>
    isLive && !isSolversTurn && setTried({ turn, moves: [...moves, typed] });
  const accepted = trial.answer && !trial.isBusy ? tried : undefined;
  useEffect(() => {
    if (!accepted) return;
    // What had the focus is about to go.
    heading.current?.focus({ preventScroll: true });
    setTried(undefined);
    go(played(accepted.moves));
  }, [accepted]);
  const undone = isFriend || isSolversAfter(moves) ? 1 : 2;
  const canUndo = moves.length >= undone;

  const [player, moverWins] = [1 + (shownMoves.length % 2), misere];
  const winner = isFriend
    ? t.playerWins(moverWins ? player : 3 - player)
    : isSolversTurn === moverWins
      ? t.solverWins
      : t.youWin;
  const isStuck = isSolversTurn && advice.failure !== undefined;
  const toMove = isFriend ? t.turnOf(player) : isSolversTurn ? (isStuck ? t.stuck : t.thinking) : t.yourTurn;
  const hint = isSolversTurn ? undefined : best;

  const [faults, rest] = byField(work, "subject");
  const triedIn = board?.labels[Number.parseInt(tried?.moves.at(-1) ?? "", 10) - 1];
  const refusedIn = trial.failure?.cause === "input" && board?.areas.find(({ label }) => label === triedIn);
  const [restarts, setRestarts] = useState(0);
  const restart = () => {
    setRestarts(restarts + 1);
    setTried(undefined);
    go(played([]));
  };

  return (
    <>
      <PositionForm address={address} fault={faults.subject}>
        <Choice
          legend={t.opponent}
          labels={[t.solver, t.friend]}
          isOn={isFriend}
          onChange={(isOn) => go({ friend: flag(isOn) })}
        />
        {!isFriend && (
          <Choice
            legend={t.starter}
            labels={[t.youStart, t.solverStarts]}
            isOn={isSecond}
            onChange={(isOn) => go({ second: flag(isOn), moves: undefined })}
          />
        )}
      </PositionForm>
      <Status work={rest} address={address} />
      {board && (
        <>
          <Instructions areas={board.areas} />
          <div>
            <div class="turn" aria-live="polite">
              <h2 ref={heading} tabIndex={-1}>
                {board.canMove ? toMove : winner}
              </h2>
              <p class="quiet">
                {board.last && (
                  <>
                    {t.last}
                    <span class="index">#{board.last[0]}</span> <Deed move={board.last[1]} />
                  </>
                )}
              </p>
            </div>
            <Areas
              board={board}
              hint={hint}
              isWaiting={isSolversTurn}
              isBusy={work.isBusy}
              turn={`${restarts} ${turn}`}
              onMove={makeMove}
            />
            {refusedIn && trial.failure && <NoMove area={refusedIn} failure={trial.failure} />}
          </div>
          <Pager {...board.page} onTurn={(to) => setPage({ position, first: to })} />
        </>
      )}
      {!refusedIn && <Status work={trial} address={address} />}
      <p class="row">
        <button type="button" aria-disabled={!isLive || isSolversTurn} onClick={() => setHinted(turn)}>
          {t.hint}
        </button>
        <button type="button" aria-pressed={isExplaining} onClick={() => setExplaining(!isExplaining)}>
          {words.why}
        </button>
        <button
          type="button"
          aria-disabled={!canUndo}
          onClick={() => canUndo && go(played(moves.slice(0, -undone)))}
        >
          {t.undo}
        </button>
        <button type="button" aria-disabled={moves.length === 0} onClick={restart}>
          {t.restart}
        </button>
        {isStuck && (
          <button type="button" onClick={() => go({ friend: "1" })}>
            {t.bothSides}
          </button>
        )}
      </p>
      <Status work={advice} address={address} />
      <div aria-live="polite">
        {hint && (
          <p class="row">
            {t.prospects[hint.outcome]}
            <button type="button" class="hinted" onClick={() => makeMove(hint.typed)}>
              <span class="index">#{board?.labels[hint.move.index]}</span> <Deed move={hint.move} />
            </button>
          </p>
        )}
      </div>
      <Status work={why} address={address} />
      {why.answer && board && (
        <Labels.Provider value={board.labels}>
          <Verdict isInPlay solved={why.answer} />
          <Reasoning solved={why.answer} />
        </Labels.Provider>
      )}
    </>
  );
}
