import { PlusOutlined } from '@ant-design/icons';
import { Button, Segmented, type TableColumnsType } from 'antd';
import { useTranslation } from 'react-i18next';
import { Link, useNavigate } from 'react-router';
import { useEngineOf, useFleet } from '@/api/catalog';
import type { Cluster } from '@/api/models';
import { clusterAddress } from '@/features/cluster/context';
import { Flags, MemberBar, PhaseStatus } from '@/features/cluster/Signs';
import { ProjectFilter } from '@/features/projects/ProjectFilter';
import { sentence } from '@/i18n/format';
import { useIsStale } from '@/live/link';
import { DataTable } from '@/ui/DataTable';
import { Blank, Page } from '@/ui/Page';
import { SearchBox } from '@/ui/SearchBox';
import { Time } from '@/ui/Time';
import { useSearchParam } from '@/ui/useSearchParam';
import { groupOf, GROUPS, matches, worstFirst } from './order';

export function FleetPage() {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const isStale = useIsStale();
  const columns = useColumns();
  const [search, setSearch] = useSearchParam('search');
  const [project, setProject] = useSearchParam('project');
  const [group, setGroup] = useSearchParam('state');

  const fleet = useFleet().data?.clusters ?? [];
  const found = fleet.filter(
    (cluster) => (!project || cluster.metadata.namespace === project) && matches(cluster, search),
  );
  const inGroup = (wanted: string) =>
    found.filter((cluster) => !wanted || groupOf(cluster, isStale(cluster)) === wanted);
  const create = () => void navigate(project ? `/create?project=${encodeURIComponent(project)}` : '/create');

  const blank =
    fleet.length === 0 ? (
      <Blank title={t('fleet.none')} hint={t('fleet.none.hint')}>
        <Button onClick={create}>{t('fleet.first')}</Button>
      </Blank>
    ) : (
      <Blank title={t('fleet.noMatch')}>
        <Button onClick={() => void navigate('/')}>{t('fleet.clear')}</Button>
      </Blank>
    );

  return (
    <Page
      title={t('fleet.title')}
      actions={
        <Button type="primary" icon={<PlusOutlined aria-hidden />} onClick={create}>
          {t('create.title')}
        </Button>
      }
    >
      <div className="panel">
        <div className="bar">
          <SearchBox label={t('fleet.search')} value={search} onChange={setSearch} />
          <ProjectFilter value={project} onChange={setProject} />
          <span className="grow" />
          <Segmented
            aria-label={t('state')}
            value={group}
            onChange={setGroup}
            options={(['', ...GROUPS] as const).map((value) => ({
              value,
              label: (
                <>
                  {t(`fleet.${value || 'all'}`)} <span className="muted">{inGroup(value).length}</span>
                </>
              ),
            }))}
          />
        </div>
        <DataTable
          rowKey={(cluster) => cluster.metadata.uid}
          columns={columns}
          rows={worstFirst(inGroup(group), isStale)}
          blank={blank}
        />
      </div>
    </Page>
  );
}

function useColumns(): TableColumnsType<Cluster> {
  const { t } = useTranslation();
  const engineOf = useEngineOf();
  return [
    {
      title: t('name'),
      className: 'nowrap',
      render: (_, { metadata }) => (
        <Link className="strong-link" to={clusterAddress(metadata.namespace, metadata.name)}>
          {metadata.name}
        </Link>
      ),
    },
    { title: t('project'), className: 'nowrap', render: (_, cluster) => cluster.metadata.namespace },
    {
      title: t('engine'),
      className: 'nowrap',
      render: (_, cluster) => (
        <>
          {engineOf(cluster)?.title ?? cluster.kind} <span className="muted">{cluster.status.version}</span>
        </>
      ),
    },
    { title: t('state'), render: (_, cluster) => <PhaseStatus cluster={cluster} /> },
    { title: t('members'), render: (_, cluster) => <MemberBar cluster={cluster} /> },
    {
      title: t('fleet.details'),
      width: '38%',
      render: (_, cluster) => (
        <div className="row">
          <Flags cluster={cluster} />
          {cluster.status.phase !== 'Ready' && (
            <span className="muted clipped" title={cluster.status.message}>
              {sentence(cluster.status.message)}
            </span>
          )}
        </div>
      ),
    },
    {
      title: t('created'),
      className: 'muted',
      align: 'right',
      render: (_, cluster) => <Time value={cluster.metadata.creationTimestamp} />,
    },
  ];
}
