import { useId } from "preact/hooks";
import { Help } from "./TextField";

interface SelectProps {
  label: string;
  help?: string;
  value: string;
  options: [value: string, text: string][];
  onChange(value: string): void;
}

export function Select({ label, help, value, options, onChange }: SelectProps) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select
        id={id}
        aria-describedby={help && `${id}-help`}
        value={value}
        onChange={(event) => onChange(event.currentTarget.value)}
      >
        {options.map(([key, text]) => (
          <option key={key} value={key}>
            {text}
          </option>
        ))}
      </select>
      {help && <Help id={`${id}-help`} text={help} />}
    </div>
  );
}
