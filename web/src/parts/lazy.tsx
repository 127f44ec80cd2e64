import type { FunctionComponent } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useWords } from "../language";
import { failure } from "../solver/protocol";
import { Refusal } from "./Status";

/** `retry` tells whether it has succeeded. */
export function Unfetched({ retry }: { retry(): Promise<boolean> }) {
  const again = async () => {
    if (await retry()) return;
    // A browser remembers that a script has failed, until the page is loaded again.
    const site = await fetch(location.pathname, { cache: "no-store" }).catch(() => undefined);
    if (site?.ok) location.reload();
  };
  return <Refusal {...failure("unfetched")} actions={[[useWords().again, again]]} />;
}

/** A component whose code is fetched when it is first shown, as the first load has no room for it. */
export function lazy<Props extends object>(load: () => Promise<FunctionComponent<Props>>) {
  let Loaded: FunctionComponent<Props> | undefined;
  return function Lazy(props: Props) {
    const [attempts, setAttempts] = useState(0);
    const attempt = async () => {
      Loaded ??= await load().catch(() => undefined);
      setAttempts((count) => count + 1);
      return Loaded !== undefined;
    };
    useEffect(() => void attempt(), []);
    if (Loaded) return <Loaded {...props} />;
    return attempts > 0 ? <Unfetched retry={attempt} /> : null;
  };
}
