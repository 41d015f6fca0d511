import { useQuery } from '@tanstack/react-query';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router';
import { useProjects } from '@/api/catalog';
import { useSubject } from '@/features/cluster/context';
import { useRights } from '@/features/session/me';
import { Facts, Panel } from '@/ui/Page';
import './foreign.css';
import type { ForeignKind } from './kinds';
import { listAddress, mayWrite, objectAddress, objectsQuery } from './objects';
import { Health } from './signs';

const AT_ONCE = 8;

/** The kinds that a cluster's engine brings, each with its objects that name the cluster. */
export function ClusterResources({ kinds }: { kinds: ForeignKind[] }) {
  const { t } = useTranslation();
  return (
    <Panel title={t('foreign.title')}>
      <Facts items={kinds.map((kind) => [kind.spec.title, <OfKind key={kind.metadata.name} kind={kind} />])} />
    </Panel>
  );
}

function OfKind({ kind }: { kind: ForeignKind }) {
  const { t } = useTranslation();
  const { cluster } = useSubject();
  const rights = useRights();
  const { namespace: project, name } = cluster.metadata;
  const { data, error } = useQuery(objectsQuery(kind.metadata.name, project));
  const home = useProjects().data?.find((each) => each.name === project);
  const verb = t(home && mayWrite(rights, kind, home) ? 'foreign.manage' : 'foreign.list');
  const own = data?.filter(({ spec }) => spec.cluster === name) ?? [];
  return (
    <div className="row resources">
      {own.slice(0, AT_ONCE).map((object) => (
        <span key={object.metadata.uid} className="row unbroken">
          <Link to={objectAddress(project, object.foreignKind, object.metadata.name)}>{object.metadata.name}</Link>
          <Health object={object} kind={kind} />
        </span>
      ))}
      {error && <span className="problem">{error.message}</span>}
      {data && own.length === 0 && <span className="muted">{t('foreign.noneHere')}</span>}
      <span className="grow" />
      <Link
        aria-label={`${verb}: ${kind.spec.title}`}
        to={listAddress({ kind: kind.metadata.name, project, cluster: name })}
      >
        {verb}
      </Link>
    </div>
  );
}
