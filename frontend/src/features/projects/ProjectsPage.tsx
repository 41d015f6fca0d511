import { PlusOutlined } from '@ant-design/icons';
import { Button } from 'antd';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router';
import { useFleet, useProjects } from '@/api/catalog';
import { LocationDialog } from '@/features/backups/LocationDialog';
import { useMe } from '@/features/session/me';
import { DataTable } from '@/ui/DataTable';
import { Loaded } from '@/ui/Loaded';
import { Blank, Page } from '@/ui/Page';
import { Chip } from '@/ui/Status';
import { Time } from '@/ui/Time';
import { NewProject } from './NewProject';

export function ProjectsPage() {
  const { t } = useTranslation();
  const [creating, setCreating] = useState(false);
  const [locating, setLocating] = useState<string>();
  const admin = useMe().data?.admin;
  const clusters = useFleet().data?.clusters ?? [];
  return (
    <Page
      title={t('projects.title')}
      summary={t('projects.summary')}
      actions={
        admin && (
          <Button type="primary" icon={<PlusOutlined aria-hidden />} onClick={() => setCreating(true)}>
            {t('projects.new')}
          </Button>
        )
      }
    >
      <div className="panel">
        <Loaded query={useProjects()}>
          {(projects) => (
            <DataTable
              rowKey="name"
              rows={projects}
              blank={<Blank title={t('projects.none')} hint={t('projects.none.hint')} />}
              columns={[
                {
                  title: t('name'),
                  className: 'nowrap',
                  render: (_, { name, deleting }) => (
                    <>
                      <Link className="strong-link" to={`/?project=${name}`}>
                        {name}
                      </Link>{' '}
                      {deleting && <Chip tone="warn">{t('phase.Deleting')}</Chip>}
                    </>
                  ),
                },
                {
                  title: t('projects.description'),
                  width: '45%',
                  className: 'breakable',
                  render: (_, { description }) => description || <span className="muted">–</span>,
                },
                { title: t('site'), dataIndex: 'site' },
                {
                  title: t('fleet.title'),
                  render: (_, { name }) => clusters.filter(({ metadata }) => metadata.namespace === name).length,
                },
                {
                  title: t('created'),
                  className: 'muted',
                  align: 'right',
                  render: (_, { createdAt }) => <Time value={createdAt} />,
                },
                {
                  title: <span className="unseen">{t('actions')}</span>,
                  align: 'right',
                  hidden: !admin,
                  render: (_, { name, deleting }) => (
                    <Button size="small" disabled={deleting} onClick={() => setLocating(name)}>
                      {t('location')}
                    </Button>
                  ),
                },
              ]}
            />
          )}
        </Loaded>
      </div>
      {locating && <LocationDialog project={locating} onClose={() => setLocating(undefined)} />}
      {creating && <NewProject onClose={() => setCreating(false)} />}
    </Page>
  );
}
