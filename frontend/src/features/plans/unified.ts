export interface DiffLine {
  kind: 'same' | 'added' | 'removed' | 'gap' | 'remark';
  before?: number;
  after?: number;
  text: string;
}

/** The lines of one file's unified diff, with their numbers on either side. */
export function parseUnified(diff: string): DiffLine[] {
  const lines: DiffLine[] = [];
  let [before, after] = [0, 0];
  // The two header lines are skipped by position: a removed line may also begin with "---".
  for (const line of diff.split('\n').slice(2)) {
    const hunk = /^@@ -(\d+)(?:,\d+)? \+(\d+)/.exec(line);
    const text = line.slice(1);
    if (hunk) {
      [before, after] = [Number(hunk[1]), Number(hunk[2])];
      if (lines.length > 0) lines.push({ kind: 'gap', text: '⋯' });
    } else if (line.startsWith('+')) lines.push({ kind: 'added', after: after++, text });
    else if (line.startsWith('-')) lines.push({ kind: 'removed', before: before++, text });
    else if (line.startsWith(' ')) lines.push({ kind: 'same', before: before++, after: after++, text });
    else if (line) lines.push({ kind: 'remark', text: text.trim() });
  }
  return lines;
}
