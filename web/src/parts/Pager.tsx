import { useWords } from "../language";

interface Props {
  first: number;
  size: number;
  total: number;
  labels?: [previous: string, next: string];
  onTurn(first: number): void;
}

export function Pager({ first, size, total, labels, onTurn }: Props) {
  const t = useWords();
  const [previous, next] = labels ?? [t.previous, t.next];
  if (total <= size && first === 0) return null;
  return (
    <div class="row">
      <button type="button" aria-disabled={first === 0} onClick={() => onTurn(Math.max(first - size, 0))}>
        {previous}
      </button>
      <button
        type="button"
        aria-disabled={first + size >= total}
        onClick={() => first + size < total && onTurn(first + size)}
      >
        {next}
      </button>
    </div>
  );
}
