import { body } from './client';
import { hasStatus } from './errors';

type Listing<Item> = Promise<{ data?: { items: Item[]; next: string | null }; response: Response }>;

/** The items of every page. */
export async function everyItem<Item>(list: (page: string | null) => Listing<Item>): Promise<Item[]> {
  let page = await body(list(null));
  const all = page.items;
  while (page.next) {
    page = await body(list(new URL(page.next, location.href).searchParams.get('page')));
    all.push(...page.items);
  }
  return all;
}

/** Null when there is none, so that what was deleted does not stay on the screen. */
export async function unlessGone<Data>(read: Promise<Data>): Promise<Data | null> {
  try {
    return await read;
  } catch (error) {
    if (hasStatus(error, 404)) return null;
    throw error;
  }
}
