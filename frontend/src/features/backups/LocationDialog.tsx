import { useMutation, useQuery } from '@tanstack/react-query';
import { Alert, App, Button, Form } from 'antd';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api, body } from '@/api/client';
import { hasStatus } from '@/api/errors';
import type { Schemas } from '@/api/models';
import { PlanDialog } from '@/features/plans/PlanDialog';
import { TextField } from '@/forms/Fields';
import { useEdits } from '@/forms/useEdits';
import { refusal, shownBy, textOf } from '@/forms/values';
import { Dialog } from '@/ui/Dialog';
import { Failure, Loading } from '@/ui/Loaded';

const LOCATION = '/api/v1/projects/{project}/backup-location';
const PLACE = ['endpoint', 'bucket', 'prefix'] as const;
const NEEDED = ['bucket', 'accessKey', 'secretKey'] as const;
const PATHS = [...PLACE, 'region', 'accessKey', 'secretKey'] as const;

/** It has no plan, since saving tries the keys, and they must not go to an address that is half typed. */
export function LocationDialog({ project, onClose }: { project: string; onClose: () => void }) {
  const { t } = useTranslation();
  const { message } = App.useApp();
  const [removing, setRemoving] = useState(false);
  const params = { path: { project } };
  const read = useQuery({
    queryKey: ['location', project],
    queryFn: () => body(api.GET(LOCATION, { params })),
    gcTime: 0,
  });
  const present = read.data;
  const edits = useEdits(present ?? {});
  const typed = (path: string) => textOf(edits.fields(null).values[path]).trim();

  const save = useMutation({
    async mutationFn() {
      const missing = NEEDED.find((path) => !typed(path));
      if (missing) throw refusal(missing, t('required'));
      const given = Object.fromEntries(PATHS.filter(typed).map((path) => [path, typed(path)]));
      await api.PUT(LOCATION, { params, body: given as Schemas['BackupLocationInput'] });
    },
    onSuccess() {
      void message.success(t('location.saved'));
      onClose();
    },
    gcTime: 0,
  });

  if (removing) {
    return (
      <PlanDialog
        danger
        title={t('location.remove.title', { project })}
        confirm={t('location.remove')}
        send={({ dryRun }) =>
          body(api.DELETE(LOCATION, { params: { ...params, query: { dryRun } } })) as Promise<object>
        }
        onClose={onClose}
      />
    );
  }
  const field = (path: (typeof PATHS)[number]) => ({
    fields: edits.fields(save.error),
    path,
    label: t(`location.${path}`),
  });
  const moves = present && PLACE.some((path) => typed(path) !== textOf(present[path]));
  const footer = (
    <div className="row">
      {present && (
        <Button danger onClick={() => setRemoving(true)}>
          {t('location.remove')}
        </Button>
      )}
      <span className="grow" />
      <Button onClick={onClose}>{t('cancel')}</Button>
      <Button type="primary" htmlType="submit" form="location" loading={save.isPending} disabled={read.isPending}>
        {t('location.save')}
      </Button>
    </div>
  );
  return (
    <Dialog title={t('location.title', { project })} width={680} footer={footer} onCancel={onClose}>
      <div className="stack">
        <p className="muted">{t('location.intro')}</p>
        {read.error &&
          (hasStatus(read.error, 404) ? (
            <Alert showIcon type="info" title={t('location.none')} />
          ) : (
            <Failure error={read.error} retry={read.refetch} />
          ))}
        {read.isPending ? (
          <Loading />
        ) : (
          <Form id="location" layout="vertical" onFinish={() => save.mutate()}>
            <div className="columns">
              <TextField {...field('endpoint')} placeholder="Amazon S3" />
              <TextField {...field('region')} placeholder="us-east-1" />
            </div>
            <div className="columns">
              <TextField {...field('bucket')} />
              <TextField {...field('prefix')} />
            </div>
            <div className="columns">
              <TextField {...field('accessKey')} />
              <TextField {...field('secretKey')} type="password" hint={t('location.secretKey.hint')} />
            </div>
          </Form>
        )}
        {moves && <Alert showIcon type="warning" title={t('location.moves', { address: present.address })} />}
        {save.error && !shownBy(save.error, [...PATHS]) && <Failure error={save.error} />}
      </div>
    </Dialog>
  );
}
