import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { recall } from "../state/storage";
import type { en } from "./en";

/** The first load has room for the words of only one. */
export const LANGUAGES = {
  en: { name: "English", load: async () => (await import("./en")).en },
  "zh-Hans": { name: "中文", load: async () => (await import("./zh")).zh },
};
export type Language = keyof typeof LANGUAGES;
/** `App` always provides them. */
export const Words = createContext({} as typeof en);

/** The user's own choice, or else the first of the browser's that the page has. */
export function preferredLanguage(): Language {
  const wishes = [recall("language") ?? "", ...navigator.languages];
  return wishes.find((tag) => /^(en|zh)\b/i.test(tag))?.startsWith("zh") ? "zh-Hans" : "en";
}

/** The words that every view has; or those of one, which are fetched with it in both languages. */
export function useWords(): typeof en;
export function useWords<Own>(ofView: { en: Own; zh: Own }): Own;
export function useWords(ofView?: { en: unknown; zh: unknown }): unknown {
  const words = useContext(Words);
  return ofView ? ofView[words.tag] : words;
}
