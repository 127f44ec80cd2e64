import { useLayoutEffect, useState } from "preact/hooks";
import { LANGUAGES, type Language, useWords } from "../language";
import { type Address, link, VIEWS } from "../state/address";
import { toOwnRules, withFiles } from "../state/files";
import { recall, store } from "../state/storage";
import { CopyButton } from "./CopyButton";
import { Link } from "./Link";

interface Props {
  address: Address;
  other: Language;
  onSwitchLanguage(): void;
}

export function Header({ address, other, onSwitchLanguage }: Props) {
  const t = useWords();
  return (
    <header>
      <h1>
        sprague <small>{t.tagline}</small>
      </h1>
      <div class="row">
        <CopyButton label={t.copyLink} text={() => new URL(link(withFiles(address)), location.href).href} />
        <button type="button" lang={other} onClick={onSwitchLanguage}>
          {LANGUAGES[other].name}
        </button>
        <ThemeButton />
      </div>
      <nav aria-label={t.sections}>
        {VIEWS.map((view) => (
          <Link
            key={view}
            from={address}
            to={{ view, ...(view === "rules" && toOwnRules(address)) }}
            aria-current={view === address.view ? "page" : undefined}
          >
            {t.views[view]}
          </Link>
        ))}
      </nav>
    </header>
  );
}

function ThemeButton() {
  const t = useWords();
  const [chosen, setChosen] = useState(() => recall("theme"));
  const isDark = chosen ? chosen === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  const other = isDark ? "light" : "dark";
  useLayoutEffect(() => {
    if (chosen) document.documentElement.dataset.theme = chosen;
    dispatchEvent(new Event("themechange"));
  }, [chosen]);
  const change = () => {
    store("theme", other);
    setChosen(other);
  };
  return (
    <button type="button" aria-label={t.theme[other]} title={t.theme[other]} onClick={change}>
      <span class="half-moon" />
    </button>
  );
}
