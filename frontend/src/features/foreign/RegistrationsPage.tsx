import { PlusOutlined } from '@ant-design/icons';
import { Button, Form, Select } from 'antd';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router';
import { useSites } from '@/api/catalog';
import { api, body } from '@/api/client';
import { keys } from '@/api/keys';
import type { Schemas } from '@/api/models';
import { ChangeView } from '@/features/plans/ChangeView';
import { PlanDialog } from '@/features/plans/PlanDialog';
import { pruned, valueAt } from '@/forms/tree';
import { textOf, type Values } from '@/forms/values';
import { sentence } from '@/i18n/format';
import { DataTable } from '@/ui/DataTable';
import { Loaded } from '@/ui/Loaded';
import { Blank, Page } from '@/ui/Page';
import { Chip } from '@/ui/Status';
import { engineOf, useForeignKinds, type ForeignKind } from './kinds';
import { ifMatch, listAddress } from './objects';
import { KindStatus } from './signs';
import { YamlDialog } from './YamlDialog';

const KIND = '/api/v1/foreign-kinds/{name}';
const HEAD = { apiVersion: 'moorage.io/v1', kind: 'ForeignKind' };

const BLANK = {
  ...HEAD,
  metadata: { name: '' },
  spec: {
    title: '',
    resource: { group: '', version: 'v1', kind: '', plural: '' },
    health: { path: '.status.phase', ready: ['Ready'] },
  },
};

type Body = Schemas['ForeignKindBodyInput'];

export function RegistrationsPage() {
  const { t } = useTranslation();
  const [open, setOpen] = useState<{ verb: 'edit' | 'remove'; kind: ForeignKind } | 'new'>();
  const close = () => setOpen(undefined);
  return (
    <Page
      title={t('registrations.title')}
      trail={<Link to="/resources">{t('foreign.title')}</Link>}
      summary={t('registrations.summary')}
      actions={
        <Button type="primary" icon={<PlusOutlined aria-hidden />} onClick={() => setOpen('new')}>
          {t('registrations.new')}
        </Button>
      }
    >
      <div className="panel">
        <Loaded query={useForeignKinds()}>
          {(kinds) => (
            <DataTable
              rowKey={({ metadata }) => metadata.uid}
              rows={kinds}
              blank={<Blank title={t('foreign.noKinds')} />}
              columns={[
                {
                  title: t('name'),
                  render: (_, kind) => (
                    <div className="row unbroken">
                      <Link className="strong-link nowrap" to={listAddress({ kind: kind.metadata.name })}>
                        {kind.metadata.name}
                      </Link>
                      {kind.spec.adminsOnly && <Chip>{t('registrations.adminsOnly')}</Chip>}
                    </div>
                  ),
                },
                {
                  title: t('registrations.resource'),
                  render: (_, { spec: { resource } }) => (
                    <>
                      {resource.kind} <code className="muted">{`${resource.group}/${resource.version}`}</code>
                    </>
                  ),
                },
                { title: t('site'), dataIndex: 'site' },
                { title: t('state'), render: (_, kind) => <KindStatus kind={kind} /> },
                {
                  title: t('fleet.details'),
                  width: '30%',
                  className: 'muted breakable',
                  render: (_, { status }) => sentence(status.message),
                },
                {
                  title: <span className="unseen">{t('actions')}</span>,
                  align: 'right',
                  render: (_, kind) =>
                    engineOf(kind) ? (
                      <span className="muted">{t('registrations.ofEngine', { engine: engineOf(kind) })}</span>
                    ) : (
                      <div className="row end unbroken">
                        <Button size="small" onClick={() => setOpen({ verb: 'edit', kind })}>
                          {t('spec.edit')}
                        </Button>
                        <Button danger size="small" onClick={() => setOpen({ verb: 'remove', kind })}>
                          {t('registrations.remove')}
                        </Button>
                      </div>
                    ),
                },
              ]}
            />
          )}
        </Loaded>
      </div>
      {open === 'new' ? (
        <Registering onClose={close} />
      ) : open?.verb === 'edit' ? (
        <Editing kind={open.kind} onClose={close} />
      ) : (
        open && <Removing kind={open.kind} onClose={close} />
      )}
    </Page>
  );
}

function Registering({ onClose }: { onClose: () => void }) {
  const { t } = useTranslation();
  const sites = useSites().data ?? [];
  const [chosen, setSite] = useState<string>();
  const site = chosen ?? sites[0]?.name;
  const nameIn = (manifest: Values) => textOf(valueAt(manifest, ['metadata', 'name']));
  const chooser = () => (
    <Form.Item label={t('site')} htmlFor="site">
      <Select id="site" value={site} onChange={setSite} options={sites.map(({ name }) => ({ value: name }))} />
    </Form.Item>
  );
  return (
    <YamlDialog
      title={t('registrations.new')}
      confirm={t('registrations.register')}
      creates="ForeignKind"
      start={BLANK}
      context={site}
      above={sites.length > 1 ? chooser : undefined}
      lacking={(manifest) => (nameIn(manifest) ? undefined : t('registrations.lacking'))}
      send={(manifest, { dryRun }) => {
        const params = {
          path: { name: nameIn(manifest) },
          query: { dryRun, site },
          header: { 'If-None-Match': '*' as const },
        };
        return body(api.PUT(KIND, { params, body: manifest as Body }));
      }}
      onClose={onClose}
    />
  );
}

interface Props {
  kind: ForeignKind;
  onClose: () => void;
}

const paramsOf = (kind: ForeignKind, dryRun: boolean) => ({
  path: { name: kind.metadata.name },
  query: { dryRun, site: kind.site },
});

function Editing({ kind, onClose }: Props) {
  const { t } = useTranslation();
  const { name } = kind.metadata;
  const { example, ...rest } = kind.spec;
  return (
    <YamlDialog
      title={t('spec.title', { name })}
      confirm={t('change.apply')}
      outdates={keys.foreignKinds}
      start={{ ...HEAD, metadata: { name }, spec: { ...pruned(rest), example } }}
      send={(manifest, { dryRun }) =>
        body(api.PUT(KIND, { params: { ...paramsOf(kind, dryRun), header: ifMatch(kind) }, body: manifest as Body }))
      }
      onClose={onClose}
    />
  );
}

function Removing({ kind, onClose }: Props) {
  const { t } = useTranslation();
  return (
    <PlanDialog
      danger
      title={t('registrations.remove.title', { name: kind.metadata.name })}
      confirm={t('registrations.remove')}
      send={({ dryRun }) => body(api.DELETE(KIND, { params: paramsOf(kind, dryRun) }))}
      show={(plan) => <ChangeView plan={{ ...plan, changes: [] }} />}
      onClose={onClose}
    />
  );
}
