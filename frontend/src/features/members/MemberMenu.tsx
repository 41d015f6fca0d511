import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router';
import type { Member } from '@/api/models';
import { tabAddress, useSubject } from '@/features/cluster/context';
import { ActionMenu } from '@/ui/ActionMenu';
import { actionsFor, type Action } from './actions';

export interface Choice {
  member: Member;
  action: Action;
}

interface Props {
  member: Member;
  label: string;
  onChoose: (choice: Choice) => void;
}

export function MemberMenu({ member, label, onChoose }: Props) {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const { cluster, engine, operates, governs } = useSubject();
  if (!operates) return null;
  const looks = (governs ? (['logs', 'terminal'] as const) : (['logs'] as const)).map((tab) => ({
    key: tab,
    label: t(`tab.${tab}`),
    disabled: member.podUid === null,
    onClick: () => void navigate(`${tabAddress(cluster, tab)}?member=${member.name}`),
  }));
  const actions = actionsFor(member, engine, cluster.status.operation).map((action) => ({
    key: action,
    label: t(`action.${action}`),
    danger: action === 'rebuild' || action === 'force',
    onClick: () => onChoose({ member, action }),
  }));
  return <ActionMenu type="text" size="small" label={label} items={[...looks, { type: 'divider' }, ...actions]} />;
}
