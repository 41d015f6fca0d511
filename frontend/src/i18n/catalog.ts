import { texts as app } from '@/app/texts';
import { texts as alerts } from '@/features/alerts/texts';
import type { texts as audit } from '@/features/audit/texts';
import { texts as backups } from '@/features/backups/texts';
import { texts as charts } from '@/features/charts/texts';
import { texts as cluster } from '@/features/cluster/texts';
import { texts as commands } from '@/features/commands/texts';
import type { texts as config } from '@/features/config/texts';
import { texts as create } from '@/features/create/texts';
import type { texts as devices } from '@/features/devices/texts';
import { texts as engines } from '@/features/engines/texts';
import { texts as fleet } from '@/features/fleet/texts';
import type { texts as foreign } from '@/features/foreign/texts';
import type { texts as jobs } from '@/features/jobs/texts';
import { texts as logs } from '@/features/logs/texts';
import { texts as members } from '@/features/members/texts';
import { texts as metrics } from '@/features/metrics/texts';
import { texts as nodes } from '@/features/nodes/texts';
import type { texts as ownership } from '@/features/ownership/texts';
import { texts as plans } from '@/features/plans/texts';
import type { texts as pods } from '@/features/pods/texts';
import type { texts as privileged } from '@/features/privileged/texts';
import { texts as projects } from '@/features/projects/texts';
import { texts as quotas } from '@/features/quotas/texts';
import { texts as rollouts } from '@/features/rollouts/texts';
import { texts as session } from '@/features/session/texts';
import type { texts as sites } from '@/features/sites/texts';
import type { texts as teams } from '@/features/teams/texts';
import { texts as terminal } from '@/features/terminal/texts';
import { texts as timeline } from '@/features/timeline/texts';
import { texts as volumes } from '@/features/volumes/texts';
import type { texts as workloads } from '@/features/workloads/texts';

/** Each text is written with its translation beside it, so that neither can be left out. */
export const catalog = {
  ...app,
  ...alerts,
  ...backups,
  ...charts,
  ...cluster,
  ...commands,
  ...create,
  ...engines,
  ...fleet,
  ...logs,
  ...members,
  ...metrics,
  ...nodes,
  ...plans,
  ...projects,
  ...quotas,
  ...rollouts,
  ...session,
  ...terminal,
  ...timeline,
  ...volumes,
} satisfies Record<string, readonly [en: string, zh: string]>;

/** These load with their pages, which pass them to `addTexts`. */
type Late = typeof audit &
  typeof config &
  typeof devices &
  typeof foreign &
  typeof jobs &
  typeof ownership &
  typeof pods &
  typeof privileged &
  typeof sites &
  typeof teams &
  typeof workloads;

declare module 'i18next' {
  interface CustomTypeOptions {
    keySeparator: false;
    resources: { translation: Record<keyof typeof catalog | keyof Late, string> };
  }
}
