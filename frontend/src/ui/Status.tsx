import type { ReactNode } from 'react';

export type Tone = 'good' | 'busy' | 'warn' | 'bad' | 'muted' | 'accent';

/** A state in words, with a mark whose shape differs by tone, so that colour is never the only sign. */
export function Status({ tone, children }: { tone: Tone; children: ReactNode }) {
  return <span className={`status tone-${tone}`}>{children}</span>;
}

export function Chip({ tone = 'muted', title, children }: { tone?: Tone; title?: string; children: ReactNode }) {
  return (
    <span className={`chip tone-${tone}`} title={title}>
      {children}
    </span>
  );
}
