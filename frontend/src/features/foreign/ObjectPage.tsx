import { useQuery } from '@tanstack/react-query';
import { Button } from 'antd';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Link, useParams } from 'react-router';
import { useFleet, useProjects } from '@/api/catalog';
import { api, body } from '@/api/client';
import type { Schemas } from '@/api/models';
import { Editor } from '@/editor/Editor';
import { clusterAddress } from '@/features/cluster/context';
import { written } from '@/features/create/yaml';
import { Logs, type Reader } from '@/features/logs/LogsTab';
import { ContainerPicker, type Host } from '@/features/members/ContainerPicker';
import { PodStatus } from '@/features/pods/PodStatus';
import { useRights } from '@/features/session/me';
import { sentence } from '@/i18n/format';
import { DataTable } from '@/ui/DataTable';
import { Loaded } from '@/ui/Loaded';
import { Blank, Facts, Page, Panel } from '@/ui/Page';
import { Chip } from '@/ui/Status';
import { Time } from '@/ui/Time';
import { useSearchParam } from '@/ui/useSearchParam';
import { DeleteDialog, EditDialog } from './dialogs';
import { engineOf, useForeignKinds } from './kinds';
import { atObject, listAddress, mayWrite, OBJECT, podsQuery, useObject, type ForeignObject } from './objects';
import { Health, isMirrored, KindTrouble } from './signs';

export function ObjectPage() {
  const { t } = useTranslation();
  const { project = '', kind = '', name = '' } = useParams();
  const query = useObject({ project, foreign_kind: kind, name });
  // What could not be read again stays. The shell's banner says why.
  if (query.data) return <Found key={query.data.metadata.uid} object={query.data} />;
  return (
    <div className="page">
      <title>{`${name} · Moorage`}</title>
      <Loaded query={query}>
        {() => (
          <Blank title={t('foreign.missing', { project, kind, name })}>
            <Link to={listAddress({ kind })}>{t('foreign.title')}</Link>
          </Blank>
        )}
      </Loaded>
    </div>
  );
}

function Found({ object }: { object: ForeignObject }) {
  const { t } = useTranslation();
  const rights = useRights();
  const [open, setOpen] = useState<'edit' | 'delete'>();
  const [pod] = useSearchParam('pod');
  const { foreignKind, metadata, health, site } = object;
  const project = metadata.namespace;
  const kind = useForeignKinds().data?.find((each) => each.site === site && each.metadata.name === foreignKind);
  const home = useProjects().data?.find(({ name }) => name === project);
  const cluster = useFleet().data?.clusters.find(
    (each) => each.metadata.namespace === project && each.metadata.name === object.spec.cluster,
  )?.metadata.name;
  const locked = !isMirrored(kind) || health.state === 'Deleting';
  const close = () => setOpen(undefined);

  const actions = (
    <>
      <Button disabled={locked} onClick={() => setOpen('edit')}>
        {t('spec.edit')}
      </Button>
      <Button danger disabled={locked} onClick={() => setOpen('delete')}>
        {t('delete')}
      </Button>
    </>
  );
  return (
    <Page
      title={metadata.name}
      trail={
        <>
          <Link to={listAddress({ kind: foreignKind })}>{kind?.spec.title ?? object.kind}</Link>/
          <Link to={listAddress({ kind: foreignKind, project })}>{project}</Link>
        </>
      }
      beside={kind && <Health object={object} kind={kind} />}
      summary={[`${object.kind} (${object.apiVersion})`, sentence(health.message)].filter(Boolean).join(' · ')}
      actions={kind && home && (mayWrite(rights, kind, home) ? actions : <Chip>{t('cluster.viewOnly')}</Chip>)}
    >
      {kind && <KindTrouble kind={kind} />}
      <Panel title={t('cluster.about')}>
        <Facts
          items={[
            [t('foreign.says'), health.value],
            ...object.columns.map(({ title, value }): [string, string] => [title, value ?? '–']),
            [
              t('foreign.belongs'),
              kind && engineOf(kind) && cluster ? <Link to={clusterAddress(project, cluster)}>{cluster}</Link> : null,
            ],
            [t('site'), site],
            [t('created'), <Time key="created" value={metadata.creationTimestamp} />],
          ]}
        />
      </Panel>
      {kind?.spec.pods && <Pods object={object} />}
      {kind?.spec.pods && pod && rights.may('operator', project) && <PodLogs object={object} />}
      <div className="overview">
        {(['spec', 'status'] as const).map((part) => (
          <Panel key={part} flush title={t(`foreign.${part}`)}>
            <div className="read-yaml">
              <Editor readOnly path={`${part}.yaml`} text={written(object[part])} />
            </div>
          </Panel>
        ))}
      </div>
      {open === 'edit' && <EditDialog object={object} onClose={close} />}
      {open === 'delete' && <DeleteDialog object={object} onClose={close} />}
    </Page>
  );
}

function Pods({ object }: { object: ForeignObject }) {
  const { t } = useTranslation();
  const operates = useRights().may('operator', object.metadata.namespace);
  const pods = useQuery(podsQuery(object));
  return (
    <Panel flush title={t('foreign.pods')}>
      <Loaded query={pods}>
        {(rows) => (
          <DataTable
            rowKey="name"
            rows={rows}
            pageSize={20}
            blank={<Blank title={t('pod.none')} />}
            columns={[
              { title: t('name'), className: 'nowrap', render: (_, { name }) => <strong>{name}</strong> },
              { title: t('state'), render: (_, pod) => <PodStatus {...pod} stale={pods.isError} /> },
              { title: t('fleet.details'), className: 'muted', dataIndex: 'reason' },
              { title: t('pod.restarts'), dataIndex: 'restarts' },
              { title: t('node'), className: 'nowrap', render: (_, { node }) => node ?? '–' },
              { title: t('created'), className: 'muted', render: (_, { createdAt }) => <Time value={createdAt} /> },
              {
                title: <span className="unseen">{t('actions')}</span>,
                align: 'right',
                hidden: !operates,
                render: (_, { name }) => (
                  <Link replace to={`?pod=${name}`}>
                    {t('tab.logs')}
                  </Link>
                ),
              },
            ]}
          />
        )}
      </Loaded>
    </Panel>
  );
}

const asHosts = (pods: Schemas['ForeignPodView'][]): Host[] =>
  pods.map(({ name, createdAt, containers, restarts, phase }) => ({
    name,
    podUid: createdAt,
    containers: containers.map((container) => ({ name: container, restarts, reason: phase })),
  }));

function PodLogs({ object }: { object: ForeignObject }) {
  const read: Reader = (pod, query, signal) => {
    const params = { path: { ...atObject(object), pod }, query };
    return body(api.GET(`${OBJECT}/pods/{pod}/logs`, { params, parseAs: 'stream', signal }));
  };
  return (
    <ContainerPicker noun="pod" hosts={useQuery({ ...podsQuery(object), select: asHosts })}>
      {(picked) => <Logs {...picked} read={read} />}
    </ContainerPicker>
  );
}
