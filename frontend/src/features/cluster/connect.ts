const quote = (value: string) => (/^[\w@%+=:,./-]+$/.test(value) ? value : `'${value.replaceAll("'", `'\\''`)}'`);

/** An engine's connect command with its variables filled in, quoted so that a shell reads each value as it is. */
export function fillCommand(command: string, values: Record<string, string>): string {
  const known = new Map(Object.entries(values));
  const fill = (text: string, escape: (value: string) => string) =>
    text.replace(/\$(?:\{(\w+)}|(\w+))/g, (whole, braced?: string, bare?: string) => {
      const value = known.get(braced ?? bare ?? '');
      return value === undefined ? whole : escape(value);
    });
  return command.replace(/'[^']*'|"(?:[^"\\]|\\.)*"|[^'"]+/g, (part) => {
    if (part.startsWith("'")) return part;
    return fill(part, part.startsWith('"') ? (value) => value.replace(/["$`\\]/g, '\\$&') : quote);
  });
}
