import { late } from '@/ui/late';

export const DeviceFields = late(async () => (await import('./DeviceFields')).DeviceFields);
export const DevicesPanel = late<object>(async () => (await import('./DevicesPanel')).DevicesPanel);
