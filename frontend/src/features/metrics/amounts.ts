import type { Schemas } from '@/api/models';

const BYTES = ['B', 'KiB', 'MiB', 'GiB', 'TiB', 'PiB'];
const SPANS = [
  ['d', 86_400],
  ['h', 3600],
  ['min', 60],
  ['s', 1],
] as const;

// English and Chinese group digits alike.
const decimal = new Intl.NumberFormat('en', { maximumFractionDigits: 1 });

export function amount(value: number, unit: Schemas['Column']['unit']): string {
  switch (unit) {
    case 'count':
      return decimal.format(value);
    case 'ratio':
      return `${decimal.format(value * 100)}%`;
    case 'bytes': {
      const power = BYTES.findLastIndex((_, index) => index === 0 || value >= 1024 ** index);
      return `${decimal.format(value / 1024 ** power)} ${BYTES[power]}`;
    }
    case 'seconds': {
      const [name, length] = SPANS.find(([, seconds]) => value >= seconds) ?? ['ms', 0.001];
      return `${decimal.format(value / length)} ${name}`;
    }
  }
}
