import { useEffect, useState } from 'react';
import { append, EMPTY, type Tail } from './lines';

export interface Source {
  follow: boolean;
  /** The name that a download gets. */
  file: string;
  open: (signal: AbortSignal) => Promise<Response['body']>;
}

export interface Log {
  tail: Tail;
  state: 'loading' | 'open' | 'ended';
  error?: Error;
}

const PAINT = 150;

/** Reads one log for as long as the component lives: give it a key that changes with the source. */
export function useLog(source: Source): Log {
  const [{ open }] = useState(source);
  const [log, setLog] = useState<Log>({ tail: EMPTY, state: 'loading' });

  useEffect(() => {
    const reading = new AbortController();
    let latest: Log = { tail: EMPTY, state: 'loading' };
    // A chatty member sends far more chunks than are worth a render each.
    const painter = setInterval(() => setLog(latest), PAINT);

    async function read() {
      const stream = await open(reading.signal);
      latest = { ...latest, state: 'open' };
      const reader = stream?.pipeThrough(new TextDecoderStream()).getReader();
      for (let chunk = await reader?.read(); chunk?.value !== undefined; chunk = await reader?.read()) {
        latest = { ...latest, tail: append(latest.tail, chunk.value) };
      }
    }

    read().then(
      () => (latest = { ...latest, state: 'ended' }),
      (error: unknown) => (latest = { ...latest, state: 'ended', error: error instanceof Error ? error : undefined }),
    );
    return () => {
      clearInterval(painter);
      reading.abort();
    };
  }, [open]);

  return log;
}
