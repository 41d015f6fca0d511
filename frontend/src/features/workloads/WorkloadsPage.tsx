import { PlusOutlined } from '@ant-design/icons';
import { Button, Select, type TableColumnsType } from 'antd';
import { useTranslation } from 'react-i18next';
import { Link, useNavigate } from 'react-router';
import type { Workload } from '@/api/models';
import { ProjectFilter } from '@/features/projects/ProjectFilter';
import { useRights } from '@/features/session/me';
import { sentence } from '@/i18n/format';
import { useIsStale } from '@/live/link';
import { DataTable } from '@/ui/DataTable';
import { Loaded } from '@/ui/Loaded';
import { Blank, Page } from '@/ui/Page';
import { SearchBox } from '@/ui/SearchBox';
import { Time } from '@/ui/Time';
import { useSearchParam } from '@/ui/useSearchParam';
import { addressOf } from './context';
import { KINDS, worstFirst } from './kinds';
import { Leftovers } from './Leftovers';
import { useWorkloads } from './reads';
import { Count, WorkloadFlags, WorkloadStatus } from './signs';

/** Without its registry, and with no more of a digest than tells two apart. */
const shortImage = (image: string) => image.replace(/^.*\//, '').replace(/(@sha256:.{12}).*/, '$1');

/** A settled workload's message only repeats its count. */
function detailsOf({ status, release }: Workload) {
  if (status.phase !== 'Ready' && status.phase !== 'Succeeded') return status.message;
  return release && release.phase !== 'Ready' ? release.message : '';
}

export function WorkloadsPage() {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const isStale = useIsStale();
  const { may, anywhere } = useRights();
  const [project, setProject] = useSearchParam('project');
  const [kind, setKind] = useSearchParam('kind');
  const [search, setSearch] = useSearchParam('q');
  const matches = (workload: Workload) =>
    (!kind || workload.kind === kind) &&
    `${workload.metadata.name} ${workload.spec.image}`.toLowerCase().includes(search.trim().toLowerCase());

  const columns: TableColumnsType<Workload> = [
    {
      title: t('name'),
      className: 'nowrap',
      render: (_, workload) => (
        <Link className="strong-link" to={addressOf(workload)}>
          {workload.metadata.name}
        </Link>
      ),
    },
    { title: t('project'), className: 'nowrap', render: (_, { metadata }) => metadata.namespace },
    { title: t('workloads.kind'), className: 'nowrap', dataIndex: 'kind' },
    { title: t('state'), render: (_, workload) => <WorkloadStatus {...workload} stale={isStale(workload)} /> },
    { title: t('workloads.pods'), className: 'nowrap', render: (_, workload) => <Count {...workload} /> },
    {
      title: t('field.image'),
      render: (_, { spec }) => (
        <code className="nowrap" title={spec.image}>
          {shortImage(spec.image)}
        </code>
      ),
    },
    {
      title: t('fleet.details'),
      render: (_, workload) => (
        <div className="row">
          <WorkloadFlags workload={workload} />
          {workload.spec.schedule && <code className="nowrap">{workload.spec.schedule}</code>}
          <span className="muted clipped" title={detailsOf(workload)}>
            {sentence(detailsOf(workload))}
          </span>
        </div>
      ),
    },
    {
      title: t('created'),
      className: 'muted nowrap',
      align: 'right',
      render: (_, { metadata }) => <Time value={metadata.creationTimestamp} />,
    },
  ];
  const create = (project ? may('operator', project) : anywhere('operator')) && (
    <Button
      type="primary"
      icon={<PlusOutlined aria-hidden />}
      onClick={() => void navigate({ pathname: 'new', search: new URLSearchParams(project && { project }).toString() })}
    >
      {t('workloads.new')}
    </Button>
  );
  return (
    <Page title={t('workloads.title')} summary={t('workloads.summary')} actions={create}>
      <div className="panel">
        <div className="bar">
          <SearchBox label={t('workloads.search')} value={search} onChange={setSearch} />
          <ProjectFilter value={project} onChange={setProject} />
          <Select
            allowClear
            className="filter"
            virtual={false}
            aria-label={t('workloads.kind')}
            placeholder={t('workloads.allKinds')}
            options={KINDS.map((value) => ({ value }))}
            value={kind || undefined}
            onChange={setKind}
          />
        </div>
        <Loaded query={useWorkloads(project)}>
          {(all) => (
            <DataTable
              rowKey="id"
              rows={all.filter(matches).sort(worstFirst)}
              columns={columns}
              blank={<Blank title={t(all.length > 0 ? 'workloads.noMatch' : 'workloads.none')} />}
            />
          )}
        </Loaded>
      </div>
      {project ? <Leftovers project={project} /> : <p className="muted">{t('leftovers.choose')}</p>}
    </Page>
  );
}
