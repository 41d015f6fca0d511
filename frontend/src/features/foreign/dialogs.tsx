/** Creating, editing and deleting an object of a registered kind. */

import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router';
import { api, body } from '@/api/client';
import { keys } from '@/api/keys';
import type { Schemas } from '@/api/models';
import { NAME, PROJECT } from '@/features/create/draft';
import { ChangeView } from '@/features/plans/ChangeView';
import { PlanDialog } from '@/features/plans/PlanDialog';
import { SelectField, TextField } from '@/forms/Fields';
import { pruned, valueAt } from '@/forms/tree';
import { textOf, type Values } from '@/forms/values';
import type { ForeignKind } from './kinds';
import { atObject, ifMatch, listAddress, OBJECT, objectAddress, type ForeignObject } from './objects';
import { YamlDialog } from './YamlDialog';

type Body = Schemas['ForeignObjectBodyInput'];

const textAt = (manifest: Values, path: string) => textOf(valueAt(manifest, path.split('.')));

interface Creation {
  kind: ForeignKind;
  /** Those in which the person may create one. */
  projects: string[];
  project: string;
  cluster: string;
  onClose: () => void;
}

export function CreateDialog({ kind, projects, project, cluster, onClose }: Creation) {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const { resource, example } = kind.spec;
  const namespace = projects.find((each) => each === project || projects.length === 1);
  const place = (manifest: Values) => ({
    project: textAt(manifest, PROJECT),
    foreign_kind: kind.metadata.name,
    name: textAt(manifest, NAME),
  });
  return (
    <YamlDialog
      title={t('foreign.new', { kind: resource.kind })}
      confirm={t('foreign.create')}
      creates={resource.kind}
      start={{
        apiVersion: `${resource.group}/${resource.version}`,
        kind: resource.kind,
        metadata: { name: '', namespace: namespace ?? '' },
        spec: { ...example, ...(cluster && { cluster }) },
      }}
      paths={[PROJECT, NAME]}
      above={(fields) => (
        <div className="columns">
          <SelectField
            fields={fields}
            path={PROJECT}
            label={t('project')}
            options={projects.map((value) => ({ value }))}
          />
          <TextField autoFocus fields={fields} path={NAME} label={t('name')} />
        </div>
      )}
      lacking={(manifest) => (Object.values(place(manifest)).includes('') ? t('foreign.lacking') : undefined)}
      send={(manifest, { dryRun }) => {
        // Without the header, a name that is taken would have that object's spec replaced.
        const params = { path: place(manifest), query: { dryRun }, header: { 'If-None-Match': '*' as const } };
        return body(api.PUT(OBJECT, { params, body: manifest as Body }));
      }}
      onDone={(manifest) =>
        void navigate(objectAddress(textAt(manifest, PROJECT), kind.metadata.name, textAt(manifest, NAME)))
      }
      onClose={onClose}
    />
  );
}

interface Props {
  object: ForeignObject;
  onClose: () => void;
}

/** The whole spec is sent, and only over the one that was opened: in another operator's spec, null and {} have meanings. */
export function EditDialog({ object, onClose }: Props) {
  const { t } = useTranslation();
  const [opened] = useState(object);
  const { apiVersion, kind, metadata, spec } = opened;
  const { name, namespace, labels } = metadata;
  return (
    <YamlDialog
      title={t('spec.title', { name })}
      confirm={t('change.apply')}
      outdates={keys.foreign(opened.foreignKind)}
      start={{ apiVersion, kind, metadata: { ...pruned({ name, namespace }), labels }, spec }}
      send={(manifest, { dryRun }) => {
        const params = { path: atObject(opened), query: { dryRun }, header: ifMatch(opened) };
        return body(api.PUT(OBJECT, { params, body: manifest as Body }));
      }}
      onClose={onClose}
    />
  );
}

export function DeleteDialog({ object, onClose }: Props) {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const path = atObject(object);
  return (
    <PlanDialog
      title={t('foreign.delete.title', { name: path.name })}
      confirm={t('delete')}
      irreversibleFor={path.name}
      send={({ dryRun }) => body(api.DELETE(OBJECT, { params: { path, query: { dryRun }, header: ifMatch(object) } }))}
      show={(plan) => <ChangeView plan={{ ...plan, changes: [] }} />}
      onDone={() => void navigate(listAddress({ kind: path.foreign_kind, project: path.project }))}
      onClose={onClose}
    />
  );
}
