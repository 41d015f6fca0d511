import type { Plan } from '@/api/models';

export interface Refusal {
  reasons: string[];
  forcible: boolean;
}

/** Why the API would refuse an order for this member. What blocks other members' steps is no reason. */
export function refusalOf(plan: Pick<Plan, 'steps' | 'blockers'>, member: string): Refusal | null {
  // A blocker that belongs to no step is about the order itself, such as rebuilding the last copy.
  const outright = plan.blockers.filter((blocker) => !plan.steps.some((step) => step.blockers.includes(blocker)));
  const blocked = plan.steps.filter((step) => step.member === member && step.blockers.length > 0);
  const reasons = [...outright, ...blocked.flatMap((step) => step.blockers)];
  if (reasons.length === 0) return null;
  return { reasons, forcible: outright.length === 0 && blocked.every((step) => step.forcible) };
}
