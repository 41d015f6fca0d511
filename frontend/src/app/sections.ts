import {
  ApiOutlined,
  AppstoreOutlined,
  AuditOutlined,
  BellOutlined,
  CloudServerOutlined,
  ClusterOutlined,
  DatabaseOutlined,
  DeploymentUnitOutlined,
  FolderOutlined,
  HddOutlined,
  HistoryOutlined,
  TeamOutlined,
} from '@ant-design/icons';
import type { Level, Rights } from '@/features/session/me';

/** A level on any project, or being an admin of the platform. */
export type Need = Level | 'platform';

export const meets = (rights: Rights, need: Need | null) =>
  need === null || (need === 'platform' ? rights.admin : rights.anywhere(need));

export const SECTIONS = [
  { to: '/', title: 'fleet.title', Icon: DatabaseOutlined, need: null },
  { to: '/workloads', title: 'workloads.title', Icon: DeploymentUnitOutlined, need: 'viewer' },
  { to: '/resources', title: 'foreign.title', Icon: ApiOutlined, need: 'viewer' },
  { to: '/alerts', title: 'alerts.title', Icon: BellOutlined, need: 'viewer' },
  { to: '/nodes', title: 'nodes.title', Icon: CloudServerOutlined, need: 'platform' },
  { to: '/volumes', title: 'volumes.section', Icon: HddOutlined, need: 'viewer' },
  { to: '/backups', title: 'backups.title', Icon: HistoryOutlined, need: 'viewer' },
  { to: '/engines', title: 'engines.title', Icon: AppstoreOutlined, need: null },
  { to: '/projects', title: 'projects.title', Icon: FolderOutlined, need: 'viewer' },
  { to: '/sites', title: 'sites.title', Icon: ClusterOutlined, need: 'platform' },
  { to: '/people', title: 'people.title', Icon: TeamOutlined, need: 'platform' },
  { to: '/audit', title: 'audit.title', Icon: AuditOutlined, need: 'admin' },
] as const;

/** The pages of a cluster, a workload or a custom resource are below /projects, but belong to their lists. */
export function sectionOf(pathname: string) {
  if (pathname === '/account') return undefined;
  if (/^\/projects\/[^/]+\/access$/.test(pathname)) return '/projects';
  const listed = /^(?:\/projects\/[^/]+)?(\/workloads|\/resources)(?:\/|$)/.exec(pathname)?.[1];
  if (listed) return listed;
  return SECTIONS.find(({ to }) => to === pathname)?.to ?? '/';
}
