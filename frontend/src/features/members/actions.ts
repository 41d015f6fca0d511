import type { Engine, Member, Schemas } from '@/api/models';

export type Action =
  'start' | 'restart' | 'switchover' | 'stop' | 'debug' | 'resources' | 'storage' | 'rebuild' | 'force';

/** What makes sense for a member now. Whether it is also safe is for the plan to say. */
export function actionsFor(member: Member, engine: Engine, operation: Schemas['Operation'] | null): Action[] {
  const { state } = member.spec;
  const hasPod = member.podUid !== null;
  const hasVolume = member.storage !== null;
  const stuck = operation?.member === member.name && operation.error !== null;
  const offered: [Action, boolean][] = [
    ['start', state !== 'Running'],
    ['restart', hasPod],
    ['switchover', member.leader && engine.capabilities.includes('Switchover')],
    ['stop', state !== 'Stopped'],
    ['debug', state !== 'Debug'],
    ['resources', true],
    ['storage', hasVolume],
    ['rebuild', hasPod && engine.capabilities.includes('Rebuild')],
    ['force', stuck || member.waiting.some((wait) => wait.forcible)],
  ];
  return offered.filter(([, applies]) => applies).map(([action]) => action);
}
