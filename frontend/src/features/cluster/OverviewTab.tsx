import { useTranslation } from 'react-i18next';
import { Link } from 'react-router';
import { ClusterAlerts } from '@/features/alerts/ClusterAlerts';
import { CommandsPanel } from '@/features/commands/CommandsPanel';
import { DevicesPanel } from '@/features/devices/late';
import { WhyExperimental } from '@/features/engines/Experimental';
import { EngineResources } from '@/features/foreign/EngineResources';
import { MembersPanel } from '@/features/members/MembersPanel';
import { PlacementPanel } from '@/features/members/PlacementPanel';
import { Progress } from '@/features/rollouts/Progress';
import { RecentTimeline } from '@/features/timeline/TimelineTab';
import { sentence } from '@/i18n/format';
import { Facts, Panel } from '@/ui/Page';
import { Chip } from '@/ui/Status';
import { Time } from '@/ui/Time';
import { Attention } from './Attention';
import { ConnectionPanel } from './ConnectionPanel';
import { clusterAddress, useSubject } from './context';
import { JobStatePanel } from './JobStatePanel';
import { WebUiPanel } from './WebUiPanel';
import { WorkPanel } from './WorkPanel';

export function OverviewTab() {
  const { engine } = useSubject();
  return (
    <>
      <Attention />
      <JobStatePanel />
      <ClusterAlerts />
      <Progress />
      <WorkPanel />
      <PlacementPanel />
      <MembersPanel />
      {engine.devicePool && <DevicesPanel />}
      <EngineResources />
      <div className="overview">
        <div className="stack">
          <ConnectionPanel />
          <About />
        </div>
        <div className="stack">
          <WebUiPanel />
          <CommandsPanel />
          <RecentTimeline />
        </div>
      </div>
    </>
  );
}

function About() {
  const { t } = useTranslation();
  const { cluster, engine } = useSubject();
  const { metadata, spec, status } = cluster;
  const origin = status.restoredFrom;
  const links = (names: string[]) =>
    names.length > 0 && (
      <div className="row">
        {names.map((name) => (
          <Link key={name} to={clusterAddress(metadata.namespace, name)}>
            {name}
          </Link>
        ))}
      </div>
    );
  const providers = status.dependencies.map(({ engine: key, cluster: name, made, problem }) => (
    <div key={key}>
      <div className="row">
        <Link to={clusterAddress(metadata.namespace, name)}>{name}</Link>
        <span className="muted">{engine.dependencies.find((each) => each.engine === key)?.kind}</span>
        {made && <Chip>{t('cluster.runsOn.made')}</Chip>}
      </div>
      {problem && <p className="problem">{sentence(problem)}</p>}
    </div>
  ));
  const labels = Object.entries(metadata.labels).map(([key, value]) => (
    <Chip key={key}>
      {key}={value}
    </Chip>
  ));
  return (
    <Panel title={t('cluster.about')}>
      <div className="stack">
        <Facts
          items={[
            ...Object.entries(status.facts),
            [t('site'), cluster.site],
            [t('revision'), status.revision],
            [t('created'), <Time key="created" value={metadata.creationTimestamp} />],
            [t('backups.restoredFrom'), origin ? [origin.backup, origin.time].filter(Boolean).join(' · ') : null],
            [t('cluster.policy'), t(`cluster.policy.${spec.deletionPolicy}`)],
            [t('cluster.runsOn'), providers.length > 0 && providers],
            [t('cluster.dependsOn'), links(spec.dependsOn)],
            [t('cluster.dependents'), links(status.dependents)],
            [
              t('cluster.labels'),
              labels.length > 0 && (
                <div key="labels" className="row">
                  {labels}
                </div>
              ),
            ],
          ]}
        />
        <WhyExperimental engine={engine} />
        {cluster.database && <p className="notice">{t('cluster.owned', { name: cluster.database })}</p>}
        {/* The operator reports a notice that depends on the cluster's size as a warning. */}
        {engine.notices
          .filter((notice) => notice.belowReplicas === null)
          .map(({ message }) => (
            <p key={message} className="notice">
              {message}
            </p>
          ))}
      </div>
    </Panel>
  );
}
