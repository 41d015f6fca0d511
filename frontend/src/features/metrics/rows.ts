export interface Row {
  name: string;
  values: Partial<Record<string, number>>;
}

export interface Order {
  /** Unset: by name. */
  metric?: string;
  descending: boolean;
}

const names = new Intl.Collator('en', { numeric: true });

/** The rows whose names have every word of the search. Rows that lack the number go last in both directions. */
export function arranged(rows: Row[], search: string, { metric, descending }: Order): Row[] {
  const words = search.toLowerCase().split(/\s+/);
  const sign = descending ? -1 : 1;
  const compare = (a: Row, b: Row) => {
    if (metric === undefined) return sign * names.compare(a.name, b.name);
    const [first, second] = [a.values[metric], b.values[metric]];
    const lacking = Number(first === undefined) - Number(second === undefined);
    return lacking || sign * ((first ?? 0) - (second ?? 0)) || names.compare(a.name, b.name);
  };
  return rows.filter(({ name }) => words.every((word) => name.toLowerCase().includes(word))).sort(compare);
}
