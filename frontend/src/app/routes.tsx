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
const SitesPage = lazy(async () => ({ default: (await import('@/features/sites/SitesPage')).SitesPage }));
const AuditPage = lazy(async () => ({ default: (await import('@/features/audit/AuditPage')).AuditPage }));

const OwnershipTab = lazy(async () => ({ default: (await import('@/features/ownership/ofCluster')).OwnershipTab }));

const loadTeams = () => import('@/features/teams/pages');
const ofTeams = (name: keyof Awaited<ReturnType<typeof loadTeams>>) =>
  lazy(async () => ({ default: (await loadTeams())[name] }));

const loadWorkloads = () => import('@/features/workloads/pages');
const ofWorkloads = (name: keyof Awaited<ReturnType<typeof loadWorkloads>>) =>
  lazy(async () => ({ default: (await loadWorkloads())[name] }));

const loadForeign = () => import('@/features/foreign/pages');
const ofForeign = (name: keyof Awaited<ReturnType<typeof loadForeign>>) =>
  lazy(async () => ({ default: (await loadForeign())[name] }));

const needing = (need: Need, ...children: RouteObject[]) => ({ element: <Guard need={need} />, children });

const tabs = [
  { index: true, Component: page('OverviewTab') },
  { path: 'tables/:table', Component: page('TableTab') },
  { path: 'jobs/:job?', Component: JobsTab },
  { path: 'charts', Component: ChartsTab },
  { path: 'rollouts', Component: page('RolloutsTab') },
  { path: 'backups', Component: page('BackupsTab') },
  { path: 'timeline', Component: page('TimelineTab') },
  { path: 'ownership', Component: OwnershipTab },
  needing(
    'operator',
    { path: 'config', Component: ConfigTab },
    { path: 'logs', Component: page('LogsTab') },
    { path: 'terminal', Component: TerminalTab },
  ),
];

const workloadTabs = [
  { index: true, Component: ofWorkloads('OverviewTab') },
  { path: 'history', Component: ofWorkloads('HistoryTab') },
  { path: 'events', Component: ofWorkloads('EventsTab') },
  { path: 'ownership', Component: ofWorkloads('OwnershipTab') },
  needing(
    'operator',
    { path: 'edit', Component: ofWorkloads('EditTab') },
    { path: 'files', Component: ofWorkloads('FilesTab') },
    { path: 'logs', Component: ofWorkloads('LogsTab') },
    { path: 'terminal', Component: ofWorkloads('TerminalTab') },
  ),
];

const pages = [
  { index: true, Component: FleetPage },
  needing(
    'operator',
    { path: 'create', Component: page('CreatePage') },
    { path: 'workloads/new', Component: ofWorkloads('NewWorkloadPage') },
  ),
  { path: 'workloads', Component: ofWorkloads('WorkloadsPage') },
  { path: 'resources', Component: ofForeign('ResourcesPage') },
  { path: 'alerts', Component: page('AlertsPage') },
  needing(
    'platform',
    { path: 'nodes', Component: page('NodesPage') },
    { path: 'sites', Component: SitesPage },
    { path: 'resources/kinds', Component: ofForeign('RegistrationsPage') },
    { path: 'people', Component: ofTeams('PeoplePage') },
  ),
  { path: 'volumes', Component: page('VolumesPage') },
  { path: 'backups', Component: page('BackupsPage') },
  { path: 'engines', Component: page('EnginesPage') },
  { path: 'projects', Component: page('ProjectsPage') },
  needing(
    'admin',
    { path: 'projects/:project/access', Component: ofTeams('AccessPage') },
    { path: 'audit', Component: AuditPage },
  ),
  { path: 'account', Component: ofTeams('AccountPage') },
  {
    path: 'projects/:project/clusters/:name',
    Component: page('ClusterPage'),
    children: [{ ErrorBoundary: Broken, children: tabs }],
  },
  {
    path: 'projects/:project/workloads/:name',
    Component: ofWorkloads('WorkloadPage'),
    children: [{ ErrorBoundary: Broken, children: workloadTabs }],
  },
  { path: 'projects/:project/resources/:kind/:name', Component: ofForeign('ObjectPage') },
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
