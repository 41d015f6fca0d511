import type { Schemas } from '@/api/models';

export type Stage = 'waiting' | 'updating' | 'updated' | 'failed' | 'leftAlone';

/** How far a rollout has got with one member. A pin alone is not enough: the pod must bear it, and serve. */
export function stageOf(
  member: Schemas['MemberStatus'],
  revision: number | null,
  operation: Schemas['Operation'] | null,
): Stage {
  const { pin, pod, health } = member;
  if (pin.state !== 'Running') return 'leftAlone';
  if (pin.revision !== revision) return operation?.member === member.name ? 'updating' : 'waiting';
  if (pod?.stamp !== pin.stamp) return 'updating';
  return health === 'Serving' ? 'updated' : health === 'Failed' ? 'failed' : 'updating';
}
