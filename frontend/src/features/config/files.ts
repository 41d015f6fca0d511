/** Reading and writing the files of a cluster or a workload. */

import { useQuery, type QueryClient } from '@tanstack/react-query';
import { api, body, items } from '@/api/client';
import { hasStatus } from '@/api/errors';
import { keys } from '@/api/keys';
import type { FileView, Plan, Schemas } from '@/api/models';
import { useFileOwner, type FileOwner } from './owner';

export type Bytes = Uint8Array<ArrayBuffer>;

/** Contents that never change. The digest is there for inline and default files, which all have version 0. */
export type Source = { version: number; digest: string | null } | { revision: number };

export function useFiles() {
  const owner = useFileOwner();
  return useQuery({
    queryKey: keys.of(owner.uid, 'files'),
    queryFn: () => items(api.GET(`${owner.route}/files`, { params: { path: owner.at } })),
  });
}

const listVersions = (owner: FileOwner, path: string) =>
  items(api.GET(`${owner.route}/versions/{path}`, { params: { path: { ...owner.at, path } } }));

/** Newest first. */
export function useVersions({ path, version }: FileView) {
  const owner = useFileOwner();
  return useQuery({
    queryKey: ['versions', owner.uid, path, version],
    queryFn: () => listVersions(owner, path),
  });
}

export function contentQuery(owner: FileOwner, path: string, source: Source) {
  const query = 'revision' in source ? { revision: source.revision } : { version: source.version };
  const digest = 'digest' in source ? source.digest : undefined;
  return {
    queryKey: ['content', owner.uid, path, query, digest],
    async queryFn(): Promise<Bytes> {
      if (digest === null) return new Uint8Array();
      const { data } = await api.GET(`${owner.route}/files/{path}`, {
        params: { path: { ...owner.at, path }, query },
        parseAs: 'arrayBuffer',
      });
      return new Uint8Array(data ?? new ArrayBuffer(0));
    },
  };
}

const ifMatch = (version: number) => ({ 'If-Match': `"${version}"` });

/** OpenAPI calls raw bytes a string; as one they would be encoded again. */
const raw = (bytes: Bytes | Blob) => ({
  body: '',
  bodySerializer: () => bytes,
  headers: { 'Content-Type': 'application/octet-stream' },
});

function put(owner: FileOwner, path: string, bytes: Bytes, query: { note?: string; dryRun?: boolean }, base?: number) {
  const params = { path: { ...owner.at, path }, query, header: base === undefined ? {} : ifMatch(base) };
  return body(api.PUT(`${owner.route}/files/{path}`, { params, ...raw(bytes) }));
}

/** What saving would warn of. It throws what would refuse the save. */
export const checkFile = async (owner: FileOwner, path: string, bytes: Bytes) =>
  ((await put(owner, path, bytes, { dryRun: true })) as Plan).fileWarnings;

export interface Save {
  path: string;
  bytes: Bytes;
  /** The version that these bytes replace, 0 for a new file. A newer one makes the save fail with 412. */
  base: number;
  note: string;
}

export async function saveFile(cache: QueryClient, owner: FileOwner, save: Save): Promise<FileView> {
  const { path, bytes, base, note } = save;
  const queryKey = keys.of(owner.uid, 'files');
  try {
    const saved = (await put(owner, path, bytes, { note }, base)) as Schemas['SavedFile'];
    cache.setQueryData(contentQuery(owner, path, saved).queryKey, bytes);
    await cache.cancelQueries({ queryKey });
    cache.setQueryData<FileView[]>(queryKey, (files = []) => [...files.filter((file) => file.path !== path), saved]);
    return saved;
  } catch (error) {
    if (base !== 0 || !hasStatus(error, 412)) throw error;
    // A file that was deleted is not listed, yet its versions count on from the deletion.
    const [newest] = await listVersions(owner, path);
    if (newest?.digest !== null) throw error;
    return await saveFile(cache, owner, { ...save, base: newest.version });
  } finally {
    void cache.invalidateQueries({ queryKey });
  }
}

export const deleteFile = (owner: FileOwner, { path, version }: FileView, query: { note?: string; dryRun: boolean }) =>
  body(
    api.DELETE(`${owner.route}/files/{path}`, {
      params: { path: { ...owner.at, path }, query, header: ifMatch(version) },
    }),
  );

export const isArchive = ({ name }: File) => /\.(zip|tar|tar\.gz|tgz)$/i.test(name);

export const sendArchive = (
  owner: FileOwner,
  archive: File,
  query: { dryRun: boolean; replace: boolean; strip?: number; token?: string; note?: string },
) => body(api.POST(`${owner.route}/archive`, { params: { path: owner.at, query }, ...raw(archive) }));

export const fetchArchive = (owner: FileOwner) =>
  body(api.GET(`${owner.route}/archive`, { params: { path: owner.at }, parseAs: 'blob' }));
