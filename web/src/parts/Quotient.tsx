import { useWords } from "../language";
import type { Presented } from "../solver/protocol";

/** A product of generators, with its exponents raised. */
export function Element({ name = "" }: { name?: string }) {
  return <i>{name.split(/\^(\d+)/).map((part, at) => (at % 2 ? <sup key={at}>{part}</sup> : part))}</i>;
}

export function Elements({ names }: { names: (string | undefined)[] }) {
  return names.map((name, at) => [at > 0 && ", ", <Element key={at} name={name} />]);
}

/** The generators and relations, P, and the element of each heap or component. */
export function Presentation({ quotient }: { quotient: Presented }) {
  const t = useWords().product;
  const { names, generators, relations, p, map, components, heaps, period, preperiod } = quotient;
  const ofHeaps = period ? map.slice(0, Number(preperiod) + Number(period)) : map;
  const meanings = [
    ...generators.map(({ component, element }) => [component, element] as const),
    ...components.map((component, at) => [component, map[at] ?? 0] as const),
  ];
  const entries = heaps ? ofHeaps.entries() : new Map(meanings).entries();
  return (
    <>
      <p class="presentation">
        Q = ⟨ <Elements names={generators.map(({ element }) => names[element])} /> |{" "}
        {relations.map(([left, right], at) => [
          at > 0 && ", ",
          <span key={at}>
            <Element name={left} /> = <Element name={right} />
          </span>,
        ])}{" "}
        ⟩
      </p>
      <p class="presentation">
        P = {"{ "}
        <Elements names={p.map((element) => names[element])} />
        {" }"}
      </p>
      <p class="quiet">{heaps ? t.ofHeaps : t.ofComponents}</p>
      <dl class={heaps ? "symbols" : "symbols named"}>
        {[...entries].map(([of, element]) => (
          <div key={of}>
            <dt>{of}</dt>
            <dd>
              <Element name={names[element]} />
            </dd>
          </div>
        ))}
      </dl>
    </>
  );
}
