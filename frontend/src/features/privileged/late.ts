import { late } from '@/ui/late';

export const PrivilegesDialog = late(async () => (await import('./parts')).PrivilegesDialog);
export const PrivilegesNeeded = late(async () => (await import('./parts')).PrivilegesNeeded);
