export interface WebAddress {
  text: string;
  /** `ownHost`: a browser keeps cookies by host and not by port, so it would send those pages the console's session. */
  use: 'link' | 'ownHost' | 'unreadable';
}

const bare = (hostname: string) => hostname.replace(/\.$/, '');

function hostOf(address: string) {
  if (!/^([\w.-]+|\[[\da-f:.]+])(:\d+)?$/i.test(address)) return undefined;
  try {
    return bare(new URL(`http://${address}/`).hostname);
  } catch {
    return undefined;
  }
}

/** Where an engine's own pages are, with those that can be linked to first. Hosts compare as a browser reads them. */
export function webAddresses(external: string[], consoleHost: string): WebAddress[] {
  const all = external.map((address): WebAddress => {
    const host = hostOf(address);
    if (host === undefined) return { text: address, use: 'unreadable' };
    return { text: `http://${address}/`, use: host === bare(consoleHost) ? 'ownHost' : 'link' };
  });
  return all.toSorted((a, b) => Number(b.use === 'link') - Number(a.use === 'link'));
}
