import { PlusOutlined } from '@ant-design/icons';
import { useQuery } from '@tanstack/react-query';
import { Button, Tag, type TableColumnsType } from 'antd';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Link, useNavigate } from 'react-router';
import { useProjects } from '@/api/catalog';
import { ProjectFilter } from '@/features/projects/ProjectFilter';
import { useRights } from '@/features/session/me';
import { sentence } from '@/i18n/format';
import { DataTable } from '@/ui/DataTable';
import { Loaded } from '@/ui/Loaded';
import { Blank, Page } from '@/ui/Page';
import { SearchBox } from '@/ui/SearchBox';
import { Time } from '@/ui/Time';
import { useSearchParam } from '@/ui/useSearchParam';
import { CreateDialog } from './dialogs';
import { useForeignKinds, type ForeignKind } from './kinds';
import { listAddress, mayWrite, objectAddress, objectsQuery, type ForeignObject } from './objects';
import { Health, isMirrored, KindTrouble } from './signs';

export function ResourcesPage() {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const { admin } = useRights();
  const [wanted] = useSearchParam('kind');
  const [project] = useSearchParam('project');

  function content(all: ForeignKind[]) {
    const named = all
      .filter((kind, index) => all.findIndex(({ metadata }) => metadata.name === kind.metadata.name) === index)
      .sort((a, b) => a.spec.title.localeCompare(b.spec.title));
    const open = named.find(({ metadata }) => metadata.name === wanted) ?? (wanted ? undefined : named[0]);
    return (
      <>
        {named.length > 0 && (
          <nav className="tabs" aria-label={t('foreign.kinds')}>
            {named.map((kind) => (
              <Link
                key={kind.metadata.name}
                to={listAddress({ kind: kind.metadata.name, ...(project && { project }) })}
                className={kind === open ? 'active' : undefined}
                aria-current={kind === open ? 'page' : undefined}
              >
                {kind.spec.title}
              </Link>
            ))}
          </nav>
        )}
        {open ? (
          <Objects
            key={open.metadata.name}
            kind={open}
            bySite={all.filter(({ metadata }) => metadata.name === open.metadata.name)}
          />
        ) : (
          <Blank
            title={wanted ? t('foreign.noKind', { name: wanted }) : t('foreign.noKinds')}
            hint={t('foreign.noKinds.hint')}
          />
        )}
      </>
    );
  }

  return (
    <Page
      title={t('foreign.title')}
      summary={t('foreign.summary')}
      actions={admin && <Button onClick={() => void navigate('kinds')}>{t('registrations.title')}</Button>}
    >
      <Loaded query={useForeignKinds()}>{content}</Loaded>
    </Page>
  );
}

function Objects({ kind, bySite }: { kind: ForeignKind; bySite: ForeignKind[] }) {
  const { t } = useTranslation();
  const rights = useRights();
  const [project, setProject] = useSearchParam('project');
  const [cluster, setCluster] = useSearchParam('cluster');
  const [search, setSearch] = useSearchParam('q');
  const [creating, setCreating] = useState(false);
  const objects = useQuery(objectsQuery(kind.metadata.name, project));
  const at = (site: string) => bySite.find((each) => each.site === site);
  const open = (useProjects().data ?? [])
    .filter((each) => {
      const there = at(each.site);
      return there && isMirrored(there) && !each.deleting && mayWrite(rights, there, each);
    })
    .map(({ name }) => name);

  const matches = ({ metadata, spec, columns }: ForeignObject) =>
    (!cluster || spec.cluster === cluster) &&
    [metadata.name, ...columns.map(({ value }) => value)].join(' ').toLowerCase().includes(search.trim().toLowerCase());
  // Two sites may give the same name different columns.
  const titles = [...new Set(bySite.flatMap(({ spec }) => spec.columns.map(({ title }) => title)))];
  const columns: TableColumnsType<ForeignObject> = [
    {
      title: t('name'),
      className: 'nowrap',
      render: (_, { metadata: { namespace, name }, foreignKind }) => (
        <Link className="strong-link" to={objectAddress(namespace, foreignKind, name)}>
          {name}
        </Link>
      ),
    },
    { title: t('project'), className: 'nowrap', render: (_, { metadata }) => metadata.namespace },
    { title: t('health'), render: (_, object) => <Health object={object} kind={at(object.site)} /> },
    ...titles.map((title) => ({
      title,
      render: (_: unknown, object: ForeignObject) => (
        <div className="clipped">{object.columns.find((cell) => cell.title === title)?.value ?? '–'}</div>
      ),
    })),
    {
      title: t('fleet.details'),
      render: (_, { health: { message } }) => (
        <div className="muted clipped" title={message}>
          {sentence(message)}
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
  const { resource, description, title } = kind.spec;
  return (
    <>
      <p className="muted">
        <code>{`${resource.kind}.${resource.group}/${resource.version}`}</code> {description}
      </p>
      {bySite.map((each) => (
        <KindTrouble key={each.site} kind={each} />
      ))}
      <div className="panel">
        <div className="bar">
          <SearchBox label={t('foreign.search')} value={search} onChange={setSearch} />
          <ProjectFilter value={project} onChange={setProject} />
          {cluster && (
            <Tag closable={{ 'aria-label': t('foreign.allClusters') }} onClose={() => setCluster(undefined)}>
              {t('foreign.ofCluster', { name: cluster })}
            </Tag>
          )}
          <span className="grow" />
          {(project ? open.includes(project) : open.length > 0) && (
            <Button type="primary" icon={<PlusOutlined aria-hidden />} onClick={() => setCreating(true)}>
              {t('foreign.new', { kind: resource.kind })}
            </Button>
          )}
        </div>
        <Loaded query={objects}>
          {(all) => (
            <DataTable
              rowKey={({ metadata }) => metadata.uid}
              rows={all.filter(matches)}
              columns={columns}
              blank={<Blank title={all.length > 0 ? t('foreign.noMatch') : t('foreign.none', { title })} />}
            />
          )}
        </Loaded>
      </div>
      {creating && (
        <CreateDialog
          kind={kind}
          projects={open}
          project={project}
          cluster={cluster}
          onClose={() => setCreating(false)}
        />
      )}
    </>
  );
}
