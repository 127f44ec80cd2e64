import type { ComponentChildren } from "preact";
import { useWords } from "../language";
import type { Failure } from "../solver/protocol";
import { type Address, go } from "../state/address";
import { Ending } from "./Choice";
import { GamePicker } from "./GamePicker";
import { TextField } from "./TextField";

export function positionOf(address: Address): string {
  return address.p ?? "5 7 9";
}

interface Props {
  address: Address;
  fault?: Failure;
  children?: ComponentChildren;
}

export function PositionForm({ address, fault, children }: Props) {
  const t = useWords();
  return (
    <div class="form">
      <TextField
        class="large"
        label={t.position}
        hint={t.positionHint}
        value={positionOf(address)}
        fault={fault}
        onInput={(p) => go({ p }, "type")}
      />
      <div class="row">
        <GamePicker onPick={(p) => go({ p })} />
        <Ending address={address} />
        {children}
      </div>
    </div>
  );
}
