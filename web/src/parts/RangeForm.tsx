import type { ComponentChildren } from "preact";
import { useWords } from "../language";
import { TALLY } from "../language/views/tally";
import type { Failure } from "../solver/protocol";
import { type Address, type Field, go } from "../state/address";
import { Choice, Ending, flag } from "./Choice";
import { GameField } from "./GameField";
import { GamePicker, GameRules } from "./GamePicker";
import { TextField } from "./TextField";

export type Bound = [name: Field, label: string, value: string, fault?: Failure, hint?: string];

interface Props {
  address: Address;
  game: string;
  fault?: Failure;
  having: "table" | "tally";
  bounds: Bound[];
  /** More fields, after the bounds. */
  children?: ComponentChildren;
}

/** For a question about all the positions of a game within some bounds. */
export function RangeForm({ address, game, fault, having, bounds, children }: Props) {
  const t = useWords(TALLY);
  const field = ([name, label, value, fault, hint]: Bound) => (
    <TextField
      key={name}
      label={label}
      hint={hint}
      value={value}
      fault={fault}
      onInput={(text) => go({ [name]: text }, "type")}
    />
  );
  return (
    <div class="form">
      <GameField game={game} fault={fault} />
      <div class="bounds">{bounds.map(field)}</div>
      {children}
      <div class="row">
        <GamePicker having={having} onPick={(example) => go({ game: example.split(" ")[0] })} />
        <Ending address={address} />
        <Choice
          legend={t.order}
          labels={t.orders}
          isOn={address.sorted === "1"}
          onChange={(isOn) => go({ sorted: flag(isOn) })}
        />
      </div>
      <GameRules text={game} />
    </div>
  );
}
