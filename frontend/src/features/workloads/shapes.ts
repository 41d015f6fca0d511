/** The controls for a workload's spec. The API holds the limits, and its refusals come to their fields. */

import type { TFunction } from 'i18next';
import type { Schema } from '@/features/create/schema';
import type { Kind, SpecField } from './kinds';

export type Shaped = Exclude<SpecField, 'image' | 'resources'>;

export const OF_THE_PROGRAM: Shaped[] = ['command', 'args', 'env', 'ports'];

export const SELDOM: Shaped[] = [
  'workingDir',
  'runAsUser',
  'terminationGracePeriodSeconds',
  'secrets',
  'secretEnv',
  'nodeSelector',
  'readinessProbe',
  'livenessProbe',
  'startupProbe',
];

const text: Schema = { type: 'string' };
const number: Schema = { type: 'integer' };
const list: Schema = { type: 'array', items: text };
const mapOf = (each: Schema): Schema => ({ type: 'object', additionalProperties: each });

function shapes(t: TFunction): Record<Shaped, Schema> {
  const probe: Schema = {
    properties: {
      port: { ...number, title: t('probe.port') },
      path: { ...text, title: t('probe.path') },
      command: { ...list, title: t('field.command') },
      periodSeconds: { ...number, title: t('probe.period') },
      timeoutSeconds: { ...number, title: t('probe.timeout') },
      failureThreshold: { ...number, title: t('probe.failures') },
    },
  };
  return {
    command: list,
    args: list,
    workingDir: text,
    env: mapOf(text),
    secretEnv: mapOf({
      required: ['secret', 'key'],
      properties: { secret: { ...text, title: 'Secret' }, key: { ...text, title: t('secret.key') } },
    }),
    secrets: list,
    ports: mapOf(number),
    readinessProbe: probe,
    livenessProbe: probe,
    startupProbe: probe,
    runAsUser: number,
    nodeSelector: mapOf(text),
    terminationGracePeriodSeconds: number,
    replicas: number,
    maxSurge: text,
    maxUnavailable: text,
    minReadySeconds: number,
    progressDeadlineSeconds: number,
    volumes: mapOf({
      required: ['path', 'storage'],
      properties: {
        path: { ...text, title: t('volume.path') },
        storage: { ...text, title: t('size') },
        storageClass: { ...text, title: t('create.storageClass') },
      },
    }),
    podManagementPolicy: { enum: ['OrderedReady', 'Parallel'] },
    completions: number,
    parallelism: number,
    backoffLimit: number,
    completionMode: { enum: ['NonIndexed', 'Indexed'] },
    activeDeadlineSeconds: number,
    suspend: { type: 'boolean' },
    ttlSecondsAfterFinished: number,
    schedule: text,
    timeZone: text,
    concurrencyPolicy: { enum: ['Forbid', 'Replace', 'Allow'] },
    startingDeadlineSeconds: number,
    successfulJobsHistoryLimit: number,
    failedJobsHistoryLimit: number,
  };
}

const DEFAULTS: Partial<Record<Shaped, string>> = {
  runAsUser: '1000',
  terminationGracePeriodSeconds: '30',
  replicas: '1',
  maxSurge: '25%',
  maxUnavailable: '25%',
  minReadySeconds: '0',
  progressDeadlineSeconds: '600',
  podManagementPolicy: 'OrderedReady',
  completions: '1',
  parallelism: '1',
  backoffLimit: '6',
  completionMode: 'NonIndexed',
  timeZone: 'UTC',
  concurrencyPolicy: 'Forbid',
  successfulJobsHistoryLimit: '3',
  failedJobsHistoryLimit: '1',
};

export function schemaOf(fields: readonly Shaped[], t: TFunction, kind?: Kind): Schema {
  const none = t('field.none');
  const defaults = {
    ...DEFAULTS,
    ...(kind === 'DaemonSet' && { maxSurge: '0', maxUnavailable: '1' }),
    suspend: t('schema.false'),
    activeDeadlineSeconds: none,
    startingDeadlineSeconds: none,
    ttlSecondsAfterFinished: t('field.never'),
  };
  const all = shapes(t);
  const described = fields.map((field): [string, Schema] => [
    field,
    { ...all[field], placeholder: defaults[field], title: t(`field.${field}`), description: t(`field.${field}.hint`) },
  ]);
  return { required: ['schedule'], properties: Object.fromEntries(described) };
}

export const filesSchema = (t: TFunction): Schema => ({
  properties: { files: { ...mapOf(text), title: t('workloads.files'), description: t('workloads.files.hint') } },
});
