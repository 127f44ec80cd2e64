import { useLayoutEffect, useState } from "preact/hooks";
import { LANGUAGES, type Language, Words } from "./language";
import type { en } from "./language/en";
import { Header } from "./parts/Header";
import { lazy, Unfetched } from "./parts/lazy";
import { Loss, Notices } from "./parts/Notices";
import { useAddress } from "./state/address";
import { withFiles } from "./state/files";
import { store } from "./state/storage";
import { Solve } from "./views/solve/Solve";

const VIEWS = {
  solve: Solve,
  play: lazy(async () => (await import("./views/play/Play")).Play),
  explore: lazy(async () => (await import("./views/explore/Explore")).Explore),
  list: lazy(async () => (await import("./views/list/List")).List),
  tally: lazy(async () => (await import("./views/tally/Tally")).Tally),
  judge: lazy(async () => (await import("./views/judge/Judge")).Judge),
  rules: lazy(async () => (await import("./views/rules/Rules")).Rules),
};

export function App({ first }: { first: { language: Language; words: typeof en } }) {
  const address = useAddress(withFiles);
  const [{ language, words }, setWords] = useState(first);
  const [isUnfetched, setIsUnfetched] = useState(false);
  const View = VIEWS[address.view];
  const other = language === "en" ? "zh-Hans" : "en";
  const switchLanguage = async () => {
    store("language", other);
    const fetched = await LANGUAGES[other].load().catch(() => undefined);
    setIsUnfetched(!fetched);
    if (fetched) setWords({ language: other, words: fetched });
  };
  useLayoutEffect(() => {
    document.documentElement.lang = language;
    document.title = `${words.views[address.view]} · sprague`;
  }, [language, words, address.view]);
  return (
    <Words.Provider value={words}>
      <Header address={address} other={other} onSwitchLanguage={switchLanguage} />
      <main>
        {isUnfetched && <Unfetched />}
        <Loss address={address} />
        <View address={address} />
        <Notices address={address} />
      </main>
      <footer>{words.footer}</footer>
    </Words.Provider>
  );
}
