import { UploadOutlined } from '@ant-design/icons';
import { Button } from 'antd';
import { useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router';
import { api, body } from '@/api/client';
import { tabAddress, useSubject } from '@/features/cluster/context';
import { NAME } from '@/features/create/draft';
import { labelOf, leavesOf, type Schema } from '@/features/create/schema';
import { SchemaFields } from '@/features/create/SchemaFields';
import { PlanDialog } from '@/features/plans/PlanDialog';
import { FieldGroup, ResourceFields, resourcePaths, TextField, type Fields } from '@/forms/Fields';
import { merged, pruned, valueAt } from '@/forms/tree';
import { useEdits } from '@/forms/useEdits';
import { isObject, textOf, type Values } from '@/forms/values';
import { fileSize } from '@/i18n/format';
import { JobPlan } from './orders';
import { MAX_FILE, missingFrom, ownFields, readUpload, type Upload } from './submission';
import { JOB } from './useJobs';

const RESOURCES = 'spec.resources';

export function SubmitDialog({ kind, onClose }: { kind: string; onClose: () => void }) {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const { cluster, engine } = useSubject();
  const schema: Schema = engine.jobSchema;
  const own = ownFields(schema);
  const filesSchema = { properties: { files: { ...schema.properties?.files, title: t('jobs.files') } } };

  // The name and the resources are trimmed, as in any form. What the schema's controls hold is sent as it is.
  const { patch, fields } = useEdits({});
  const [given, setGiven] = useState<Values>({});
  const name = textOf(valueAt(patch, NAME.split('.')));
  const sized = pruned({ resources: valueAt(patch, RESOURCES.split('.')) });
  const spec = { ...given, ...sized, cluster: cluster.metadata.name };
  const missing = [...(name ? [] : [t('name')]), ...missingFrom(given, schema).map(labelOf)];

  const generated = (part: Schema, error: Error | null) => (
    <SchemaFields
      schema={part}
      path="spec"
      value={given}
      error={error}
      onChange={(changed) => setGiven(isObject(changed) ? changed : {})}
    />
  );
  const form = (handMade: Fields) => (
    <>
      <TextField autoFocus fields={handMade} path={NAME} label={t('name')} hint={t('create.name.hint')} />
      {generated(filesSchema, handMade.error)}
      <Uploader onRead={(files) => setGiven((before) => merged(before, { files }))} />
      {own && generated(own, handMade.error)}
      <FieldGroup name={t('jobs.driver')} heading={<h3>{t('jobs.driver')}</h3>}>
        <ResourceFields fields={handMade} path={RESOURCES} defaults={engine.jobResources} />
      </FieldGroup>
    </>
  );
  const path = { project: cluster.metadata.namespace, name };
  return (
    <PlanDialog
      wide
      title={t('jobs.submit.title', { name: cluster.metadata.name })}
      confirm={t('jobs.submit.confirm')}
      input={missing.length > 0 ? null : { name, spec }}
      awaiting={t('jobs.submit.missing', { fields: missing.join(', ') })}
      paths={[NAME, 'spec.files', ...resourcePaths(RESOURCES), ...(own ? leavesOf(own, 'spec') : [])]}
      form={(error) => form(fields(error))}
      send={({ dryRun }) => body(api.PUT(JOB, { params: { path, query: { dryRun } }, body: { kind, spec } }))}
      show={(plan) => (
        <JobPlan plan={plan}>{t(plan.changed ? 'jobs.submit.effect' : 'jobs.submit.exists', { name })}</JobPlan>
      )}
      onDone={() => void navigate(tabAddress(cluster, `jobs/${name}`))}
      onClose={onClose}
    />
  );
}

function Uploader({ onRead }: { onRead: (files: Record<string, string>) => void }) {
  const { t } = useTranslation();
  const chooser = useRef<HTMLInputElement>(null);
  const [uploads, setUploads] = useState<Upload[]>([]);

  async function take(chosen: File[]) {
    const read = await Promise.all(chosen.map(readUpload));
    const files = read.flatMap((upload) => ('text' in upload ? [[upload.name, upload.text] as const] : []));
    setUploads(read);
    if (files.length > 0) onRead(Object.fromEntries(files));
  }

  return (
    <div className="job-upload">
      <Button icon={<UploadOutlined aria-hidden />} onClick={() => chooser.current?.click()}>
        {t('jobs.upload')}
      </Button>
      <input
        ref={chooser}
        type="file"
        hidden
        multiple
        onChange={({ target }) => {
          void take([...(target.files ?? [])]);
          target.value = '';
        }}
      />
      {uploads.map(
        (upload) =>
          'problem' in upload && (
            <p key={upload.name} className="problem" role="alert">
              {t(`jobs.upload.${upload.problem}`, { name: upload.name, limit: fileSize(MAX_FILE) })}
            </p>
          ),
      )}
    </div>
  );
}
