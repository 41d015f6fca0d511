import { useTranslation } from 'react-i18next';
import { api, at, body, MEMBER } from '@/api/client';
import type { Cluster, Member, Schemas } from '@/api/models';
import { useSubject } from '@/features/cluster/context';
import { PlanDialog, type Terms } from '@/features/plans/PlanDialog';
import { ResourceFields, resourcePaths, TextField } from '@/forms/Fields';
import { useEdits } from '@/forms/useEdits';
import { ApiError } from '@/api/errors';
import type { Action } from './actions';

const STATES = { start: 'Running', stop: 'Stopped', debug: 'Debug' } as const;

interface Props {
  /** As it was when the dialog opened: a request names that pod, and never hits its successor. */
  member: Member;
  action: Action;
  onClose: () => void;
}

export function ActionDialog({ member, action, onClose }: Props) {
  const { t } = useTranslation();
  const { cluster } = useSubject();
  const { patch, fields } = useEdits(member.spec);
  const params = ({ dryRun, force }: Terms) => ({
    path: { ...at(cluster), member: member.name },
    query: { dryRun, force },
  });

  async function change(changes: Schemas['MemberPatchInput'], terms: Terms) {
    try {
      return await body(api.PATCH(MEMBER, { params: params(terms), body: changes }));
    } catch (error) {
      throw error instanceof ApiError ? error.within(`spec.members.${member.name}.`) : error;
    }
  }

  const common = {
    title: t(`action.${action}.title`, { name: member.name }),
    intro: t(`action.${action}.intro`),
    confirm: t(action === 'resources' || action === 'storage' ? 'change.apply' : `action.${action}`),
    // These three do not ask the gate, or are themselves the way past it.
    gated: ['start', 'storage', 'force'].includes(action) ? undefined : member.name,
    danger: action === 'rebuild' || action === 'force',
    onClose,
  };

  switch (action) {
    case 'start':
    case 'stop':
    case 'debug':
      return <PlanDialog {...common} send={(terms) => change({ state: STATES[action] }, terms)} />;
    case 'resources':
    case 'storage':
      return (
        <PlanDialog
          {...common}
          input={patch}
          paths={action === 'storage' ? ['storage'] : resourcePaths('resources')}
          send={(terms) => change(patch ?? {}, terms)}
          form={(error) =>
            action === 'storage' ? (
              <TextField
                autoFocus
                fields={fields(error)}
                path="storage"
                label={t('size')}
                placeholder={member.storage ?? undefined}
              />
            ) : (
              <ResourceFields fields={fields(error)} path="resources" defaults={poolResources(cluster, member)} />
            )
          }
        />
      );
    default:
      return (
        <PlanDialog
          {...common}
          send={(terms) =>
            body(api.POST(`${MEMBER}/${action}`, { params: params(terms), body: { podUid: member.podUid } }))
          }
        />
      );
  }
}

function poolResources({ status }: Cluster, member: Member) {
  return (
    status.revisions.find(({ number }) => number === member.revision)?.pools[member.pool]?.resources ?? member.resources
  );
}
