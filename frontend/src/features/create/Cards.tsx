import { useId, type ReactNode } from 'react';

interface Props {
  label: string;
  value: string | undefined;
  options: { value: string; title: string; description: string; badge?: ReactNode }[];
  onChange: (value: string) => void;
}

/** Radio buttons that look like cards, so that arrow keys and screen readers work as they do anywhere. */
export function Cards({ label, value, options, onChange }: Props) {
  const name = useId();
  return (
    <div role="radiogroup" aria-label={label} className="choices">
      {options.map((option) => (
        <label key={option.value}>
          <input type="radio" name={name} checked={option.value === value} onChange={() => onChange(option.value)} />
          <strong>{option.title}</strong>
          {option.badge}
          <span className="muted">{option.description}</span>
        </label>
      ))}
    </div>
  );
}
