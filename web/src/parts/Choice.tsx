import { useId } from "preact/hooks";
import { useWords } from "../language";
import { type Address, type Field, type Fields, go } from "../state/address";

interface Props<T> {
  legend: string;
  options: [value: T, label: string][];
  chosen: T;
  onChange(value: T): void;
}

/** A few options side by side. */
export function Options<T>({ legend, options, chosen, onChange }: Props<T>) {
  const name = useId();
  return (
    <fieldset class="choice">
      <legend class="unseen">{legend}</legend>
      {options.map(([value, label]) => (
        <label key={label}>
          <input type="radio" name={name} checked={chosen === value} onChange={() => onChange(value)} />
          <span>{label}</span>
        </label>
      ))}
    </fieldset>
  );
}

interface OfTwo {
  legend: string;
  labels: [off: string, on: string];
  isOn: boolean;
  onChange(isOn: boolean): void;
}

export function Choice({ labels, isOn, ...rest }: OfTwo) {
  const options = labels.map((label, at): [boolean, string] => [at === 1, label]);
  return <Options options={options} chosen={isOn} {...rest} />;
}

/** How the address writes a yes or a no. */
export function flag(isOn: boolean): string | undefined {
  return isOn ? "1" : undefined;
}

interface EndingProps {
  address: Address;
  field?: Field;
  change?(fields: Fields): void;
}

export function Ending({ address, field = "misere", change = go }: EndingProps) {
  const { legend, normal, misere } = useWords().ending;
  const choose = (isOn: boolean) => change({ [field]: flag(isOn) });
  return <Choice legend={legend} labels={[normal, misere]} isOn={address[field] === "1"} onChange={choose} />;
}
