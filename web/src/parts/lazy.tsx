import type { FunctionComponent } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useWords } from "../language";
import { failure } from "../solver/protocol";
import { Refusal } from "./Status";

/** A browser remembers that a script has failed, so another try loads the page again. */
export function Unfetched() {
  const again = async () => {
    // With no connection, that would leave only the browser's own error.
    const site = await fetch(location.pathname, { cache: "no-store" }).catch(() => undefined);
    if (site?.ok) location.reload();
  };
  return <Refusal {...failure("unfetched")} actions={[[useWords().again, again]]} />;
}

/** A component whose code is fetched when it is first shown, as the first load has no room for it. */
export function lazy<Props extends object>(load: () => Promise<FunctionComponent<Props>>) {
  let loading: Promise<unknown> | undefined;
  let Loaded: FunctionComponent<Props> | undefined;
  const keep = (component: FunctionComponent<Props>) => {
    Loaded = component;
  };
  return function Lazy(props: Props) {
    const [hasEnded, setHasEnded] = useState(false);
    useEffect(() => {
      loading ??= load().then(keep, () => undefined);
      void loading.then(() => setHasEnded(true));
    }, []);
    if (Loaded) return <Loaded {...props} />;
    return hasEnded ? <Unfetched /> : null;
  };
}
