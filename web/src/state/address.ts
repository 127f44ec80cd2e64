// The state of the page is its address: `#p=5%207%209&misere=1`.

import { useEffect, useState } from "preact/hooks";
import type { FileKind } from "./files";
import { FIELD_OF } from "./graph";
import { heldFile } from "./held";

const ABOUT_GRAPH = ["graph", ...Object.values(FIELD_OF)] as const;
const ALWAYS = ["seconds", "steps", "rule", "rules", ...ABOUT_GRAPH] as const;
const ABOUT_GAMES = ["misere", ...ALWAYS] as const;

/** The fields that each view keeps in the address. The others wait in memory. */
const FIELDS = {
  solve: ["p", "guess", "first", ...ABOUT_GAMES],
  play: ["p", "moves", "friend", "second", ...ABOUT_GAMES],
  explore: ["game", "to", "law", "lawOf", ...ABOUT_GAMES],
  list: ["game", "least", "most", "sorted", "value", "first", ...ABOUT_GAMES],
  tally: ["game", "heaps", "least", "most", "sorted", "mod", "where", "sum", "guess", ...ABOUT_GAMES],
  // Misère play belongs to the problem here, so it neither comes from another view nor goes to one.
  judge: [
    "input",
    "expected",
    "first",
    "layout",
    "answer",
    "cases",
    "preamble",
    "case",
    "position",
    "words",
    "line",
    "separator",
    "misereCases",
    ...ALWAYS,
  ],
  rules: ["edit", "try", "otherTry", "law", "lawOf", "first", ...ABOUT_GAMES],
} as const;

export const VIEWS = Object.keys(FIELDS) as View[];
export type View = keyof typeof FIELDS;
export type Field = (typeof FIELDS)[View][number];
export type Fields = { [field in Field]?: string };

/** What the history knows and no link tells. */
interface Private {
  /** The key of a held file, which takes the place of `input`. */
  held?: string;
  /** The files whose text here is, or was, the user's draft. */
  own?: FileKind[];
}

export interface Address extends Fields, Private {
  view: View;
  /** Why a field is missing: it was too long for the link that was followed, or to outlast a reload. */
  lost?: "link" | "reload";
}

/** How a change enters the history. A burst of typing is one step. */
export type Step = "push" | "replace" | "type";

/** Browsers refuse far longer addresses. A longer field goes into the history's state. */
const LONGEST_FIELD = 30_000;
const TYPING_PAUSE = 1500;

function decode(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** The address bar's state, over what `old` has for the other views. */
function read(old: Fields & Private): Address {
  const pair = (text: string) => [text.split("=", 1)[0], decode(text.slice(text.indexOf("=") + 1))] as const;
  const given = new Map(location.hash.slice(1).split("&").map(pair));
  const view = VIEWS.find((name) => name === given.get("view")) ?? "solve";
  const state: Fields & Private = history.state ?? {};
  const omitted = given.get("omitted")?.split(",") ?? [];
  // What is lost is empty, so that no default and no draft can pass for it.
  const value = (field: Field) => (omitted.includes(field) ? (state[field] ?? "") : given.get(field));
  const fields = Object.fromEntries(FIELDS[view].map((field) => [field, value(field)]));
  const held = view === "judge" ? heldFile(state.held) && state.held : old.held;
  const isCut = omitted.some((field) => !(field in state) && !(field === "input" && held));
  const lost = isCut ? (history.state ? "reload" : "link") : undefined;
  // A game in progress belongs to its position.
  return { ...old, moves: undefined, ...fields, view, held, own: state.own, lost };
}

/** The fields of the view that are too long for a link. */
function longFields(address: Address): Fields {
  const long = FIELDS[address.view].filter((field) => (address[field]?.length ?? 0) > LONGEST_FIELD);
  return Object.fromEntries(long.map((field) => [field, address[field]]));
}

/** The fields of the view that a link only names. */
export function omittedFields(address: Address): string[] {
  const held = address.view === "judge" && address.held ? ["input"] : [];
  return [...held, ...Object.keys(longFields(address))];
}

export function link(address: Address): string {
  const omitted = omittedFields(address);
  const pair = (field: Field) => {
    const value = omitted.includes(field) ? undefined : address[field]?.replace(/\p{Surrogate}/gu, "\ufffd");
    return value === undefined ? [] : [`${field}=${encodeURIComponent(value)}`];
  };
  const view = address.view === "solve" ? [] : [`view=${address.view}`];
  const rest = omitted.length > 0 ? [`omitted=${omitted}`] : [];
  return `#${[...view, ...FIELDS[address.view].flatMap(pair), ...rest].join("&")}`;
}

let current = read({});
let typedAt = Number.NEGATIVE_INFINITY;
let show: (address: Address) => void = () => {};
let complete = (address: Address): Address => address;

/** The address as it is at this moment. What is drawn may be a keystroke behind. */
export function currentAddress(): Address {
  return current;
}

export function go(change: Partial<Address>, step: Step = "push"): void {
  const goesOn = step === "replace" || (step === "type" && performance.now() < typedAt + TYPING_PAUSE);
  typedAt = step === "type" ? performance.now() : Number.NEGATIVE_INFINITY;
  const isNewGame = ["p", "misere", "rule", "rules", ...ABOUT_GRAPH].some((field) => field in change);
  const isSameList = Object.keys(change).every((field) => ["expected", "seconds", "steps"].includes(field));
  const outdated = {
    lost: undefined,
    first: isSameList ? current.first : undefined,
    own: current.own?.filter((kind) => !(kind in change)),
    ...(isNewGame && { moves: undefined }),
    ...("input" in change && { held: undefined }),
  };
  current = { ...current, ...outdated, ...change };
  show(current);
  record(complete(current), goesOn);
}

function record(address: Address, replaces: boolean): void {
  const { view, held, own } = address;
  const [hash, long] = [link(address), { ...longFields(address), held: view === "judge" ? held : undefined }];
  const isSame =
    hash === (location.hash || "#") &&
    JSON.stringify(long) === JSON.stringify({ ...history.state, own: undefined });
  // If the long fields are refused, a reload must find them missing, and not find the last question.
  for (const state of [{ ...long, own }, { own }]) {
    try {
      history[replaces || isSame ? "replaceState" : "pushState"](state, "", hash);
      return;
    } catch {
      // Safari also allows only so many changes a second. The next one puts the address right.
    }
  }
}

/** For the top of the page. `completion` gives an address the files that a link to it must carry. */
export function useAddress(completion: typeof complete): Address {
  const [address, setAddress] = useState(current);
  [show, complete] = [setAddress, completion];
  useEffect(() => {
    const follow = () => {
      current = read(current);
      typedAt = Number.NEGATIVE_INFINITY;
      setAddress(current);
    };
    addEventListener("popstate", follow);
    return () => removeEventListener("popstate", follow);
  }, []);
  return address;
}

/** Where the page of a long list starts, and the way to turn it. Back returns to it. */
export function pageOf({ first }: Address): [first: number, turn: (first: number) => void] {
  const turn = (to: number) => go({ first: to > 0 ? `${to}` : undefined }, "replace");
  return [/^\d{1,9}$/.test(first ?? "") ? Number(first) : 0, turn];
}
