import { Alert, Button } from 'antd';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router';
import { PlanDialog } from '@/features/plans/PlanDialog';
import { FilesPending, UpdateWaiting } from '@/features/rollouts/offers';
import { Sentences } from '@/ui/Page';
import { patchCluster } from './changes';
import { clusterAddress, useSubject } from './context';

/** What a person should know of a cluster before anything else, each with what can be done about it. */
export function Attention() {
  const { t } = useTranslation();
  const { cluster, engine, operates } = useSubject();
  const { spec, status } = cluster;
  const [resuming, setResuming] = useState(false);
  const steps = spec.pausedSteps.map((step) => t(`pause.${step}`)).join(', ');
  return (
    <>
      {status.revisionProblem && (
        <Alert
          showIcon
          type="error"
          title={t('cluster.notApplied')}
          description={<Sentences items={[status.revisionProblem]} />}
        />
      )}
      {status.trouble && <Alert showIcon type="error" title={<Sentences items={[status.trouble]} />} />}
      {status.dependencies.map(
        ({ engine: key, cluster: name, problem }) =>
          problem && (
            <Alert
              key={key}
              showIcon
              // While a cluster is being made, waiting for the one that it runs on is the usual course.
              type={status.phase === 'Creating' ? 'info' : 'error'}
              title={<Sentences items={[problem]} />}
              action={
                <Link className="strong-link" to={clusterAddress(cluster.metadata.namespace, name)}>
                  {t('cluster.runsOn.open', { name })}
                </Link>
              }
            />
          ),
      )}
      {engine.paused && <Alert showIcon type="warning" title={t('cluster.enginePaused', { engine: engine.title })} />}
      {(spec.paused || steps) && (
        <Alert
          showIcon
          type="warning"
          title={spec.paused ? t('cluster.paused') : t('cluster.pausedSteps', { steps })}
          action={
            operates && (
              <Button size="small" onClick={() => setResuming(true)}>
                {t('cluster.resume')}
              </Button>
            )
          }
        />
      )}
      {status.warnings.length > 0 && <Alert showIcon type="warning" title={<Sentences items={status.warnings} />} />}
      <FilesPending />
      <UpdateWaiting />
      {resuming && (
        <PlanDialog
          title={t('cluster.resume.title', { name: cluster.metadata.name })}
          confirm={t('cluster.resume')}
          send={(terms) => patchCluster(cluster, { spec: { paused: false, pausedSteps: [] } }, terms)}
          onClose={() => setResuming(false)}
        />
      )}
    </>
  );
}
