/** `spec.storage.nodes` of an engine that takes devices. */

import { isObject, textOf } from '@/forms/values';

export const NODES = 'spec.storage.nodes';

export interface DeviceNode {
  name: string;
  devices: string[];
}

/** The YAML beside the form may hold anything there. */
export const nodesIn = (value: unknown): DeviceNode[] =>
  (Array.isArray(value) ? value : []).filter(isObject).map(({ name, devices }) => ({
    name: textOf(name),
    devices: Array.isArray(devices) ? devices.map(textOf) : [],
  }));
