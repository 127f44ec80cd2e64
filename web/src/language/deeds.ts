import type { MoveText } from "../solver/protocol";
import type { en } from "./en";

/** What a move does, in words. There are none where only what it leaves is known. */
export function deedOf({ deeds }: typeof en, { deed }: MoveText): string | undefined {
  switch (deed.is) {
    case "take":
      return deed.amount === "0" ? deeds.split(deed.left) : deeds.take(deed.amount, deed.left);
    case "knock":
      if (deed.amount === 0) return deeds.splitAfter(deed.after, deed.left);
      return deeds.knock(deed.after + 1, deed.after + deed.amount, deed.left);
    case "takeEach":
      return deeds.takeEach(deed.amounts);
    case "lower":
      return deeds.lower(deed.amount, deed.stair);
    case "point":
      return deeds.at[deed.picture as keyof typeof deeds.at](deed.objects);
    case "leave":
      return undefined;
  }
}
