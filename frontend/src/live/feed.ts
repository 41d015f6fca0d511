import type { QueryClient, QueryKey } from '@tanstack/react-query';
import type { Fleet } from '@/api/catalog';
import { keys } from '@/api/keys';
import type { Frame } from '@/api/models';
import { outdatedBy, patched } from './changes';

const BATCH = 100;
const MAX_BATCH = 1000;

/** Hands changes to the query cache in batches, so that a burst costs one render and one read. */
export class Feed {
  private frames: Frame[] = [];
  private readonly outdated = new Map<string, QueryKey>();
  private timer?: ReturnType<typeof setTimeout>;

  constructor(private readonly cache: QueryClient) {}

  add(frame: Frame) {
    this.frames.push(frame);
    this.outdate(...outdatedBy(frame));
    // A hidden tab's timers may run only once a minute.
    if (this.frames.length >= MAX_BATCH) this.flush();
  }

  outdate(...queryKeys: QueryKey[]) {
    for (const key of queryKeys) this.outdated.set(key.join('/'), key);
    this.timer ??= setTimeout(() => this.flush(), BATCH);
  }

  flush() {
    this.stop();
    const frames = this.frames.splice(0);
    const fleet = this.cache.getQueryData<Fleet>(keys.fleet);
    const next = fleet && patched(fleet, frames);
    if (next !== fleet) this.cache.setQueryData(keys.fleet, next);
    const gone = frames.filter(({ type }) => type === 'deleted').map(({ uid }) => uid);
    for (const [id, queryKey] of this.outdated) {
      // A deleted cluster's reads could only fail.
      const wanted = !gone.some((uid) => queryKey.includes(uid));
      // A read under way may have begun before the change, so another must follow it.
      if (wanted && this.cache.isFetching({ queryKey })) continue;
      this.outdated.delete(id);
      if (wanted) void this.cache.invalidateQueries({ queryKey });
    }
    if (this.outdated.size > 0) this.outdate();
  }

  stop() {
    clearTimeout(this.timer);
    this.timer = undefined;
  }
}
