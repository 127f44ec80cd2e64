import type { ComponentChildren } from "preact";
import { type Address, go, link } from "../state/address";
import { withFiles } from "../state/files";

interface Props {
  from: Address;
  to: Partial<Address>;
  children: ComponentChildren;
  class?: string;
  title?: string;
  "aria-current"?: "page";
}

/** A real link, which a plain click follows without losing what the other views hold. */
export function Link({ from, to, ...rest }: Props) {
  const follow = (event: MouseEvent) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(to);
    // Otherwise the new view opens where the old one was scrolled to.
    if (to.view) scrollTo(0, 0);
  };
  const moves = "p" in to ? undefined : from.moves;
  return <a href={link(withFiles({ ...from, moves, first: undefined, ...to }))} onClick={follow} {...rest} />;
}
