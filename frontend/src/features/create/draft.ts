/** A new cluster as one manifest, which the form and the YAML both edit and which is sent as it is. */

import type { Engine } from '@/api/models';
import { firstSchedule, hasBackups } from '@/features/backups/schedule';
import { EXPOSE, NOT_EXPOSED } from '@/features/cluster/expose';
import { poolsOf } from '@/features/engines/definition';
import { resourcePaths } from '@/forms/Fields';
import { merged, valueAt, withValue } from '@/forms/tree';
import { flatten, textOf, type Values } from '@/forms/values';
import { usualSize } from './pools';

export const PROJECT = 'metadata.namespace';
export const NAME = 'metadata.name';
export const ADOPT = 'spec.adoptVolumes';
export const DEPENDENCIES = 'spec.dependencies';
/** The choice to have a dependency made. With its capital, it is no cluster's name. */
export const MADE = 'New';

type Preset = Engine['presets'][number];

export interface Draft {
  manifest: Values;
  /** The field that was last typed in, as it was typed: the manifest has it trimmed, or a default in its place. */
  typed?: Values;
}

const put = (manifest: Values, path: string, value: unknown) => withValue(manifest, path.split('.'), value);

const sizePaths = (engine: Engine) =>
  poolsOf(engine).flatMap(({ path, onDevices }) => [
    ...(onDevices ? [] : [`${path}.replicas`, `${path}.storage`]),
    ...resourcePaths(`${path}.resources`),
  ]);

/** The sizes, and whatever else any preset sets: a field of the engine's own may have to agree with them. */
const presetPaths = (engine: Engine) => [
  ...sizePaths(engine),
  ...engine.presets.flatMap(({ spec }) => Object.keys(flatten(spec, 'spec'))),
];

export const valuesOf = ({ manifest, typed }: Draft): Values => ({
  [EXPOSE]: NOT_EXPOSED,
  'spec.deletionPolicy': 'Retain',
  'spec.backup.enabled': valueAt(manifest, ['spec', 'backup']) != null,
  'spec.backup.timeZone': 'UTC',
  ...flatten(manifest),
  ...typed,
});

/** What means the same for every engine is kept. */
export function forEngine(engine: Engine, before: Values): Draft {
  const kept = [
    ...(engine.devicePool ? [] : ['storageClass']),
    'expose',
    'networkPolicy',
    'deletionPolicy',
    'dependsOn',
    ...(hasBackups(engine) ? ['backup'] : []),
  ];
  const spec = kept.reduce<Values>((so, key) => withValue(so, [key], valueAt(before, ['spec', key])), {
    version: engine.defaultVersion,
    ...engine.presets[0]?.spec,
  });
  return { manifest: { apiVersion: 'moorage.io/v1', kind: engine.kind, metadata: before.metadata, spec } };
}

export function withPreset({ manifest }: Draft, engine: Engine, { spec }: Preset): Draft {
  const unsized = presetPaths(engine).reduce((so, path) => put(so, path, undefined), manifest);
  return { manifest: merged(unsized, { spec }) };
}

export function presetOf(values: Values, engine: Engine) {
  return engine.presets.find(({ spec }) => {
    const sizes = flatten(spec, 'spec');
    return presetPaths(engine).every((path) => textOf(sizes[path]) === textOf(values[path]));
  });
}

/** What a hand-made control leaves hidden is removed, so that nothing is sent that cannot be seen. */
export function withField({ manifest }: Draft, engine: Engine, path: string, typed: unknown): Draft {
  const value = (typeof typed === 'string' ? typed.trim() || null : typed) ?? undefined;
  const pool = poolsOf(engine).find((each) => each.chosenAtCreation && path === `${each.path}.replicas`);
  const edited = () => {
    if (path === EXPOSE && value === NOT_EXPOSED) return put(manifest, 'spec.expose', undefined);
    if (path === 'spec.backup.enabled') return put(manifest, 'spec.backup', value ? firstSchedule(true) : undefined);
    if (pool && value === 0) return put(manifest, pool.path, pool.replicas === 0 ? undefined : { replicas: 0 });
    if (pool) return put(manifest, path, value ?? usualSize(pool));
    if (path.startsWith(`${DEPENDENCIES}.`) && value === MADE) return put(manifest, path, undefined);
    // Adopting was agreed to for the volumes of one name, and dependencies were chosen within one project.
    const lapsed = path === PROJECT ? [ADOPT, DEPENDENCIES] : path === NAME ? [ADOPT] : [];
    return put(
      lapsed.reduce((so, each) => put(so, each, undefined), manifest),
      path,
      value,
    );
  };
  return { manifest: edited(), typed: { [path]: typed } };
}
