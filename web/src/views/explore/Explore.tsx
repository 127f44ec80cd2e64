import { useWords } from "../../language";
import { EXPLORE } from "../../language/views/explore";
import { Ending } from "../../parts/Choice";
import { GameField } from "../../parts/GameField";
import { GamePicker, GameRules } from "../../parts/GamePicker";
import { grouped } from "../../parts/numbers";
import { Status } from "../../parts/Status";
import { TextField } from "../../parts/TextField";
import { byField, useAnswer } from "../../solver/useAnswer";
import { type Address, go } from "../../state/address";
import { fileOf, question } from "../../state/files";
import { Law } from "../law/Law";
import { Downloads } from "./Downloads";
import { Genus, MisereQuotient } from "./Misere";
import { Guess, Period } from "./Patterns";
import { Values } from "./Values";
import "../../styles/tools.css";

export function Explore({ address }: { address: Address }) {
  const t = useWords(EXPLORE);
  const { game = "kayles", to = "120" } = address;
  const misere = address.misere === "1";
  const work = useAnswer(
    game.trim() && to.trim() ? question(address, "table", game, { to, misere }) : undefined,
  );
  const [faults, rest] = byField(work, "subject", "to");
  const { answer: table, asked, failure } = work;
  // All the rest needs no table, but only a game that is sound and has loaded.
  const isSound = table !== undefined || work.isSlow || ["limit", "stopped"].includes(failure?.cause ?? "");
  const hasLaws = isSound && fileOf(game) !== "graph";
  const hasHeaps = hasLaws && !table?.isGrid;
  const patterns = (
    <>
      {misere && hasHeaps && <MisereQuotient game={game} address={address} />}
      {misere && isSound && !table?.isGrid && <Genus game={game} to={to} address={address} />}
      {!misere && hasLaws && <Guess game={game} width={table?.isGrid ? 2 : 1} address={address} />}
      {hasLaws && <Law game={game} address={address} />}
    </>
  );
  return (
    <>
      <div class="form">
        <div class="row fields">
          <GameField game={game} fault={faults.subject} />
          <TextField
            class="large short"
            label={t.to}
            value={to}
            fault={faults.to}
            onInput={(text) => go({ to: text }, "type")}
          />
        </div>
        <div class="row">
          <GamePicker
            having="table"
            onPick={(example) => go({ game: example.split(" ")[0], to: undefined })}
          />
          <Ending address={address} />
        </div>
        <GameRules text={game} />
      </div>
      {!misere && hasHeaps && <Period game={game} address={address} />}
      <Status work={rest} address={address} />
      {table && work.isPart && <p role="note">{t.soFar(grouped(table.side - 1))}</p>}
      <Values table={table} asked={asked}>
        <Downloads
          table={table && asked}
          last={table && work.isPart ? table.side - 1 : undefined}
          address={address}
        />
        {patterns}
      </Values>
    </>
  );
}
