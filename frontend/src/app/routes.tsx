import { lazy } from 'react';
import { createBrowserRouter, type RouteObject } from 'react-router';
import { FleetPage } from '@/features/fleet/FleetPage';
import { SignedIn } from '@/features/session/SignedIn';
import { Broken, NotFound } from './DeadEnds';
import { Guard } from './Guard';
import type { Need } from './sections';
import { Shell } from './Shell';

/** Also called soon after the start, so that these pages still open, on what is known, once the API is out of reach. */
export const loadPages = () => import('./pages');

const page = (name: keyof Awaited<ReturnType<typeof loadPages>>) =>
  lazy(async () => ({ default: (await loadPages())[name] }));

const ChartsTab = lazy(async () => ({ default: (await import('@/features/charts/ChartsTab')).ChartsTab }));
const ConfigTab = lazy(async () => ({ default: (await import('@/features/config/ConfigTab')).ConfigTab }));
const TerminalTab = lazy(async () => ({ default: (await import('@/features/terminal/TerminalTab')).TerminalTab }));
const JobsTab = lazy(async () => ({ default: (await import('@/features/jobs/JobsTab')).JobsTab }));
const PeoplePage = lazy(async () => ({ default: (await import('@/features/teams/PeoplePage')).PeoplePage }));
const AccessPage = lazy(async () => ({ default: (await import('@/features/teams/AccessPage')).AccessPage }));
const AccountPage = lazy(async () => ({ default: (await import('@/features/teams/AccountPage')).AccountPage }));
const SitesPage = lazy(async () => ({ default: (await import('@/features/sites/SitesPage')).SitesPage }));
const AuditPage = lazy(async () => ({ default: (await import('@/features/audit/AuditPage')).AuditPage }));

const needing = (need: Need, ...children: RouteObject[]) => ({ element: <Guard need={need} />, children });

const tabs = [
  { index: true, Component: page('OverviewTab') },
  { path: 'tables/:table', Component: page('TableTab') },
  { path: 'jobs/:job?', Component: JobsTab },
  { path: 'charts', Component: ChartsTab },
  { path: 'rollouts', Component: page('RolloutsTab') },
  { path: 'backups', Component: page('BackupsTab') },
  { path: 'timeline', Component: page('TimelineTab') },
  needing(
    'operator',
    { path: 'config', Component: ConfigTab },
    { path: 'logs', Component: page('LogsTab') },
    { path: 'terminal', Component: TerminalTab },
  ),
];

const pages = [
  { index: true, Component: FleetPage },
  needing('operator', { path: 'create', Component: page('CreatePage') }),
  { path: 'alerts', Component: page('AlertsPage') },
  needing(
    'platform',
    { path: 'nodes', Component: page('NodesPage') },
    { path: 'sites', Component: SitesPage },
    { path: 'people', Component: PeoplePage },
  ),
  { path: 'volumes', Component: page('VolumesPage') },
  { path: 'backups', Component: page('BackupsPage') },
  { path: 'engines', Component: page('EnginesPage') },
  { path: 'projects', Component: page('ProjectsPage') },
  needing(
    'admin',
    { path: 'projects/:project/access', Component: AccessPage },
    { path: 'audit', Component: AuditPage },
  ),
  { path: 'account', Component: AccountPage },
  {
    path: 'projects/:project/clusters/:name',
    Component: page('ClusterPage'),
    children: [{ ErrorBoundary: Broken, children: tabs }],
  },
  { path: '*', Component: NotFound },
];

export const router = createBrowserRouter([
  {
    element: (
      <SignedIn>
        <Shell />
      </SignedIn>
    ),
    ErrorBoundary: Broken,
    // A page that breaks leaves the navigation standing.
    children: [{ ErrorBoundary: Broken, children: pages }],
  },
]);
