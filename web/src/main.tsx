import { render } from "preact";
import { App } from "./App";
import { LANGUAGES, preferredLanguage } from "./language";
import "./styles/base.css";
import "./styles/solve.css";

const language = preferredLanguage();
LANGUAGES[language].load().then(
  (words) => render(<App first={{ language, words }} />, document.getElementById("app") ?? document.body),
  () => document.getElementById("unfetched")?.removeAttribute("hidden"),
);
