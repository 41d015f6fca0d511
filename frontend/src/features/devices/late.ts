import { late } from '@/ui/late';

export const DeviceFields = late(async () => (await import('./DeviceFields')).DeviceFields);
export const DevicesDialog = late(async () => (await import('./DevicesDialog')).DevicesDialog);
export const DevicesPanel = late<object>(async () => (await import('./DevicesPanel')).DevicesPanel);
