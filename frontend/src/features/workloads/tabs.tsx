/** The tabs that a workload shares with a cluster. */

import { useTranslation } from 'react-i18next';
import { api, body } from '@/api/client';
import { Logs, type Reader } from '@/features/logs/LogsTab';
import { ContainerPicker } from '@/features/members/ContainerPicker';
import { Ownership } from '@/features/ownership/Tree';
import { late } from '@/ui/late';
import { useWorkload } from './context';
import { rolls } from './kinds';
import { FilesPending } from './OverviewTab';
import { atWorkload, useHosts, useRevisions, useRunningHosts, useTree, WORKLOAD } from './reads';

const FileSpace = late(async () => (await import('@/features/config/FileSpace')).FileSpace);
const Shell = late(async () => (await import('@/features/terminal/TerminalTab')).Shell);

export function FilesTab() {
  const { t } = useTranslation();
  const { workload } = useWorkload();
  const { id: uid, kind, status } = workload;
  const running = useRevisions(workload, rolls(kind)).data?.find(({ current }) => current)?.files;
  const locked = kind === 'Job' ? t('workloads.jobIsFixed') : undefined;
  return (
    <>
      <FilesPending />
      <FileSpace
        owner={{
          uid,
          route: WORKLOAD,
          at: atWorkload(workload),
          revision: status.revision,
          running,
          defaults: [],
          locked,
        }}
      />
    </>
  );
}

export function OwnershipTab() {
  return <Ownership query={useTree(useWorkload().workload)} />;
}

export function LogsTab() {
  const { workload } = useWorkload();
  const read: Reader = (pod, query, signal) => {
    const params = { path: { ...atWorkload(workload), pod }, query };
    return body(api.GET(`${WORKLOAD}/pods/{pod}/logs`, { params, parseAs: 'stream', signal }));
  };
  return (
    <ContainerPicker noun="pod" hosts={useHosts(workload)}>
      {(picked) => <Logs {...picked} read={read} />}
    </ContainerPicker>
  );
}

export function TerminalTab() {
  const { t } = useTranslation();
  const { workload } = useWorkload();
  const under = `/api/v1/projects/${workload.metadata.namespace}/workloads/${workload.metadata.name}/pods`;
  return (
    <ContainerPicker noun="pod" hosts={useRunningHosts(workload)} none={t('workloads.noneRuns')}>
      {(picked) => <Shell {...picked} under={under} hint={t('workloads.terminal')} />}
    </ContainerPicker>
  );
}
