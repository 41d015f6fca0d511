import { useMutation, useQueries } from '@tanstack/react-query';
import { Alert, Button, type TableColumnsType } from 'antd';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router';
import { useEngines, useProjects } from '@/api/catalog';
import { api } from '@/api/client';
import { clusterAddress } from '@/features/cluster/context';
import { ProjectFilter } from '@/features/projects/ProjectFilter';
import { useRights } from '@/features/session/me';
import { ConfirmByName } from '@/ui/ConfirmByName';
import { DataTable } from '@/ui/DataTable';
import { Failure, Loaded, Loading } from '@/ui/Loaded';
import { Blank, Page } from '@/ui/Page';
import { Status } from '@/ui/Status';
import { Time } from '@/ui/Time';
import { useSearchParam } from '@/ui/useSearchParam';
import { retainedQuery, type Retained } from './retained';

export function VolumesPage() {
  const { t } = useTranslation();
  const [project, setProject] = useSearchParam('project');
  return (
    <Page
      title={t('volumes.title')}
      summary={t('volumes.summary')}
      actions={<ProjectFilter value={project} onChange={setProject} />}
    >
      <div className="panel">
        <Loaded query={useProjects()}>
          {(all) => <Volumes projects={all.map(({ name }) => name).filter((name) => !project || name === project)} />}
        </Loaded>
      </div>
    </Page>
  );
}

function Volumes({ projects }: { projects: string[] }) {
  const { t } = useTranslation();
  const { admin, may } = useRights();
  const engines = useEngines().data;
  const governs = ({ engine }: Retained) => admin || !engines?.some((each) => each.name === engine && each.privileged);
  const lists = useQueries({ queries: projects.map(retainedQuery) });
  const [doomed, setDoomed] = useState<Retained>();
  const failed = lists.find((list) => list.error);

  const columns: TableColumnsType<Retained> = [
    { title: t('volume'), render: (_, { name }) => <strong>{name}</strong> },
    { title: t('project'), dataIndex: 'project' },
    {
      title: t('volumes.leftBy'),
      render: (_, { project, cluster, clusterExists }) => (
        <>
          {clusterExists ? <Link to={clusterAddress(project, cluster)}>{cluster}</Link> : cluster}{' '}
          <span className="muted">{t(clusterExists ? 'volumes.scaledIn' : 'volumes.deleted')}</span>
        </>
      ),
    },
    {
      title: t('size'),
      className: 'nowrap',
      render: (_, { capacity, storageClass }) => (
        <>
          {capacity ?? '–'} <span className="muted">{storageClass}</span>
        </>
      ),
    },
    { title: t('created'), className: 'muted', render: (_, { createdAt }) => <Time value={createdAt} /> },
    {
      title: <span className="unseen">{t('actions')}</span>,
      align: 'right',
      render: (_, volume) =>
        volume.deleting ? (
          <Status tone="busy">{t('phase.Deleting')}</Status>
        ) : (
          governs(volume) && (
            <div className="row end">
              {!volume.clusterExists && may('operator', volume.project) && (
                <Link to={`/create?project=${volume.project}&name=${volume.cluster}&engine=${volume.engine ?? ''}`}>
                  {t('volumes.adopt')}
                </Link>
              )}
              {may('admin', volume.project) && (
                <Button danger size="small" onClick={() => setDoomed(volume)}>
                  {t('delete')}
                </Button>
              )}
            </div>
          )
        ),
    },
  ];
  const blank = lists.some((list) => list.isPending) ? (
    <Loading />
  ) : (
    !failed && <Blank title={t('volumes.none')} hint={t('volumes.none.hint')} />
  );
  return (
    <>
      {failed?.error && (
        <div className="failure">
          <Failure error={failed.error} retry={failed.refetch} />
        </div>
      )}
      <DataTable
        rowKey={({ project, name }) => `${project}/${name}`}
        rows={lists.flatMap((list) => list.data ?? [])}
        columns={columns}
        blank={blank}
      />
      {doomed && <DeleteVolume volume={doomed} onClose={() => setDoomed(undefined)} />}
    </>
  );
}

function DeleteVolume({ volume: { project, name, member }, onClose }: { volume: Retained; onClose: () => void }) {
  const { t } = useTranslation();
  const deletion = useMutation({
    mutationFn: () =>
      api.DELETE('/api/v1/projects/{project}/volumes/{volume}', { params: { path: { project, volume: name } } }),
    onSuccess: onClose,
  });
  return (
    <ConfirmByName title={t('volumes.delete', { name })} name={name} action={deletion} onClose={onClose}>
      <Alert showIcon type="error" title={t('volumes.delete.warning', { member: member ?? name })} />
    </ConfirmByName>
  );
}
