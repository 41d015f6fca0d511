import { Button } from 'antd';
import { Suspense, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Link, NavLink, Outlet, useLocation, useNavigate, useParams } from 'react-router';
import type { Workload } from '@/api/models';
import { useRights } from '@/features/session/me';
import { sentence } from '@/i18n/format';
import { useIsStale } from '@/live/link';
import { ActionMenu } from '@/ui/ActionMenu';
import { Loaded, Loading } from '@/ui/Loaded';
import { Blank, Page } from '@/ui/Page';
import { Chip } from '@/ui/Status';
import { addressOf, useWorkload, WorkloadContext } from './context';
import { has, hasEnded, rolls } from './kinds';
import { DeleteDialog, RestartDialog, RunDialog, ScaleDialog, SuspendDialog } from './orders';
import { useWorkloadNamed } from './reads';
import { ReleaseDialog } from './releases';
import { WorkloadFlags, WorkloadStatus } from './signs';

const TABS = ['files', 'history', 'events', 'ownership', 'logs', 'terminal'] as const;
const FOR_OPERATORS: (typeof TABS)[number][] = ['files', 'logs', 'terminal'];

export function WorkloadPage() {
  const { t } = useTranslation();
  const { project = '', name = '' } = useParams();
  const query = useWorkloadNamed(project, name);
  // What could not be read again stays. The shell's banner says why.
  if (query.data) return <Found key={query.data.id} workload={query.data} />;
  return (
    <div className="page">
      <title>{`${name} · Moorage`}</title>
      <Loaded query={query}>
        {() => (
          <Blank title={t('workloads.missing', { project, name })}>
            <Link to="/workloads">{t('workloads.all')}</Link>
          </Blank>
        )}
      </Loaded>
    </div>
  );
}

function Found({ workload }: { workload: Workload }) {
  const { t } = useTranslation();
  const { pathname } = useLocation();
  const { name, namespace: project } = workload.metadata;
  const operates = useRights().may('operator', project);
  const stale = useIsStale()(workload);
  const tabs = TABS.filter((tab) => operates || !FOR_OPERATORS.includes(tab)).filter(
    (tab) => tab !== 'history' || rolls(workload.kind),
  );
  const open = tabs.find((tab) => pathname === addressOf(workload, tab));
  return (
    <WorkloadContext value={{ workload, stale, operates }}>
      <Page
        title={name}
        part={open && t(`tab.${open}`)}
        trail={
          <>
            <Link to="/workloads">{t('workloads.title')}</Link>/
            <Link to={`/workloads?project=${project}`}>{project}</Link>
          </>
        }
        beside={
          <>
            <WorkloadStatus status={workload.status} stale={stale} />
            <WorkloadFlags workload={workload} />
          </>
        }
        summary={[workload.kind, sentence(workload.status.message)].filter(Boolean).join(' · ')}
        actions={operates ? <Actions /> : <Chip title={t('level.viewer.hint')}>{t('cluster.viewOnly')}</Chip>}
      >
        <nav className="tabs" aria-label={name}>
          <NavLink end to=".">
            {t('tab.overview')}
          </NavLink>
          {tabs.map((tab) => (
            <NavLink key={tab} to={tab}>
              {t(`tab.${tab}`)}
            </NavLink>
          ))}
        </nav>
        <Suspense fallback={<Loading />}>
          <Outlet />
        </Suspense>
      </Page>
    </WorkloadContext>
  );
}

const DIALOGS = {
  scale: ScaleDialog,
  release: ReleaseDialog,
  run: RunDialog,
  suspend: SuspendDialog,
  resume: SuspendDialog,
  restart: RestartDialog,
  delete: DeleteDialog,
};

function Actions() {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const { workload } = useWorkload();
  const [open, setOpen] = useState<keyof typeof DIALOGS>();
  const Dialog = open && DIALOGS[open];
  const { kind, spec, status, release } = workload;
  const going = status.phase === 'Deleting';
  const suspends = has(kind, 'suspend') && !hasEnded(workload);
  const offers = [
    ['scale', has(kind, 'replicas')],
    ['release', kind === 'Deployment' && !release],
    ['run', kind === 'CronJob'],
    [spec.suspend ? 'resume' : 'suspend', suspends],
  ] as const;
  return (
    <>
      {offers.map(
        ([order, offered]) =>
          offered && (
            <Button key={order} disabled={going} onClick={() => setOpen(order)}>
              {t(`workloads.${order}`)}
            </Button>
          ),
      )}
      <Button disabled={going} onClick={() => void navigate(addressOf(workload, 'edit'))}>
        {t('workloads.edit')}
      </Button>
      <ActionMenu
        disabled={going}
        label={t('cluster.more')}
        items={[
          rolls(kind) ? { key: 'restart', label: t('workloads.restart'), onClick: () => setOpen('restart') } : null,
          { key: 'delete', danger: true, label: t('workloads.delete'), onClick: () => setOpen('delete') },
        ]}
      />
      {Dialog && <Dialog onClose={() => setOpen(undefined)} />}
    </>
  );
}
