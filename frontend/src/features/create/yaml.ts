/** A manifest as text. It is read as YAML 1.1, as kubectl reads it, so that it means the same there. */

import { t } from 'i18next';
import { Document, isMap, isNode, isScalar, isSeq, parseDocument } from 'yaml';
import { isObject, type Values } from '@/forms/values';
import { isWithin } from './schema';

export interface Problem {
  line: number;
  message: string;
}

const DIALECT = {
  version: '1.1',
  prettyErrors: false,
  // Kubernetes has times as strings.
  customTags: (tags) => tags.filter((tag) => typeof tag === 'string' || !tag.tag.endsWith(':timestamp')),
} satisfies Parameters<typeof parseDocument>[1];

const lineAt = (text: string, offset: number) => text.slice(0, offset).split('\n').length;

export function read(text: string): { manifest?: Values; problems: Problem[] } {
  const document = parseDocument(text, DIALECT);
  const problems = document.errors.map(({ pos, code, message }) => ({
    line: lineAt(text, pos[0]),
    message: code === 'MULTIPLE_DOCS' ? t('yaml.several') : message,
  }));
  if (problems.length > 0) return { problems };
  try {
    // An alias may lead nowhere, or to itself.
    const manifest: unknown = JSON.parse(JSON.stringify(document.toJS()));
    return isObject(manifest) ? { manifest, problems } : { problems: [{ line: 1, message: t('yaml.notAMapping') }] };
  } catch (error) {
    return { problems: [{ line: 1, message: error instanceof Error ? error.message : String(error) }] };
  }
}

/** Keeps the comments and the order of the earlier text. */
export function written(manifest: Values, earlier = ''): string {
  const fresh = () => new Document(manifest, { ...DIALECT, aliasDuplicateObjects: false }).toString({ lineWidth: 0 });
  const before = read(earlier).manifest;
  // A change to what has an anchor would change its aliases too.
  if (!before || /[\s[{]&\S/.test(earlier)) return fresh();
  const document = parseDocument(earlier, DIALECT);
  const update = (path: string[], old: unknown, now: unknown) => {
    if (isObject(old) && isObject(now)) {
      for (const key of Object.keys({ ...old, ...now })) update([...path, key], old[key], now[key]);
    } else if (now === undefined) document.deleteIn(path);
    else if (JSON.stringify(old) !== JSON.stringify(now)) {
      const [node, replaced] = [document.createNode(now), document.getIn(path, true)];
      if (isNode(replaced)) node.comment = replaced.comment;
      document.setIn(path, node);
    }
  };
  update([], before, manifest);
  return document.toString({ lineWidth: 0 });
}

/** The line of one of the API's field paths, or else of the nearest thing around it that the text has. */
export function lineOf(text: string, field: string): number {
  let node: unknown = parseDocument(text, DIALECT).contents;
  let [rest, offset] = [field.replace(/\[([^\]]*)]/g, '.$1'), 0];
  while (isMap(node) || isSeq(node)) {
    const children = isMap(node)
      ? node.items.map(({ key, value }) => ({ name: isScalar(key) ? String(key.value) : '', at: key, value }))
      : node.items.map((value, index) => ({ name: String(index), at: value, value }));
    // Keys may hold dots, so the longest that fits is the one.
    const [child] = children.filter(({ name }) => isWithin(rest, name)).sort((a, b) => b.name.length - a.name.length);
    if (!child || !isNode(child.at)) break;
    [node, rest, offset] = [child.value, rest.slice(child.name.length + 1), child.at.range?.[0] ?? offset];
  }
  return lineAt(text, offset);
}
