// Puts the solver's sentences in the words of a language.

import type { Sentence } from "../solver/protocol";

type Templates = Record<string, string>;

/** A template that it lacks stays as the solver has it. */
export interface Phrasebook {
  sentences: Templates;
  lua?: { faults: Templates; parts: Templates };
}

/** A stretch of words, or of what a user would type. */
export interface Run {
  text: string;
  isCode?: boolean;
  /** It comes from the user or the solver, and not from a template. */
  isValue?: boolean;
}

const NAME = /\{(\w+)\}/;
/** The template of words that are not the solver's. */
const FOREIGN = "{text}";

export function textOf(runs: Run[]): string {
  return runs.map(({ text }) => text).join("");
}

export function wording(book: Phrasebook, { template, values }: Sentence): Run[] {
  const valueFor = (name: string) => {
    const value = values.find(([own]) => own === name)?.[1] ?? `{${name}}`;
    if (typeof value !== "string") return wording(book, value);
    return template === FOREIGN ? fromLua(book, value, book.lua?.faults) : [{ text: value, isValue: true }];
  };
  return filled(book.sentences[template] ?? template, valueFor);
}

function filled(template: string, valueFor: (name: string) => Run[]): Run[] {
  return template.split("`").flatMap((stretch, at) => {
    const runs = stretch.split(NAME).flatMap((text, at) => (at % 2 ? valueFor(text) : [{ text }]));
    return at % 2 ? [{ text: textOf(runs), isCode: true }] : runs;
  });
}

function fromLua(book: Phrasebook, text: string, templates: Templates = {}): Run[] {
  for (const [english, own] of Object.entries(templates)) {
    const escaped = (plain: string) => plain.replace(/[^\w ]/g, "\\$&");
    const pattern = english.split(NAME).map((part, at) => (at % 2 ? `(?<${part}>.+?)` : escaped(part)));
    const match = new RegExp(`^${pattern.join("")}$`).exec(text);
    if (!match) continue;
    const inner = { ...book.lua?.faults, ...book.lua?.parts };
    return filled(own, (name) => fromLua(book, match.groups?.[name] ?? "", name === "fault" ? inner : {}));
  }
  return [{ text, isValue: true }];
}
