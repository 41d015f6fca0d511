import { PlusOutlined } from '@ant-design/icons';
import { Button } from 'antd';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Link, useNavigate } from 'react-router';
import { useFleet, useProjects } from '@/api/catalog';
import type { Schemas } from '@/api/models';
import { LocationDialog } from '@/features/backups/LocationDialog';
import { PrivilegesDialog } from '@/features/privileged/late';
import { QuotaDialog } from '@/features/quotas/QuotaDialog';
import { useRights } from '@/features/session/me';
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
  const [limiting, setLimiting] = useState<string>();
  const [lifting, setLifting] = useState<Schemas['ProjectView']>();
  const { admin, may } = useRights();
  const navigate = useNavigate();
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
              blank={
                admin ? (
                  <Blank title={t('projects.none')} hint={t('projects.none.hint')} />
                ) : (
                  <Blank title={t('fleet.noGrants')} />
                )
              }
              columns={[
                {
                  title: t('name'),
                  className: 'nowrap',
                  render: (_, { name, deleting, privileged }) => (
                    <>
                      <Link className="strong-link" to={`/?project=${name}`}>
                        {name}
                      </Link>{' '}
                      {privileged && <Chip tone="warn">{t('projects.privileged')}</Chip>}{' '}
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
                  render: ({ name, deleting }: Schemas['ProjectView'], project) => (
                    <div className="row end unbroken">
                      {may('admin', name) && (
                        <Button
                          size="small"
                          disabled={deleting}
                          onClick={() => void navigate(`/projects/${name}/access`)}
                        >
                          {t('access')}
                        </Button>
                      )}
                      <Button size="small" disabled={deleting} onClick={() => setLimiting(name)}>
                        {t('quota.title')}
                      </Button>
                      {admin && (
                        <Button size="small" disabled={deleting} onClick={() => setLocating(name)}>
                          {t('location')}
                        </Button>
                      )}
                      {admin && (
                        <Button size="small" disabled={deleting} onClick={() => setLifting(project)}>
                          {t('projects.privileges')}
                        </Button>
                      )}
                    </div>
                  ),
                },
              ]}
            />
          )}
        </Loaded>
      </div>
      {locating && <LocationDialog project={locating} onClose={() => setLocating(undefined)} />}
      {limiting && <QuotaDialog project={limiting} onClose={() => setLimiting(undefined)} />}
      {lifting && <PrivilegesDialog project={lifting} onClose={() => setLifting(undefined)} />}
      {creating && <NewProject onClose={() => setCreating(false)} />}
    </Page>
  );
}
