import type { Cluster, Engine, Schemas } from '@/api/models';

export interface Run {
  command: Schemas['Command'];
  /** The request that is still open, or else the last one that was answered. */
  request: Schemas['Acknowledgement'] | undefined;
}

export function runsOf(engine: Engine, { status }: Cluster): Run[] {
  return engine.commands.map((command) => {
    const requests = status.requests.filter((request) => request.command === command.name);
    return { command, request: requests.find(({ outcome }) => outcome === 'Waiting') ?? requests.at(-1) };
  });
}

export const isOpen = ({ request }: Run) => request?.outcome === 'Waiting';
