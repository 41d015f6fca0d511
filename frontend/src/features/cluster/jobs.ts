/** The jobs that an engine reports of a cluster, whatever its pods do. */

import type { Cluster, Schemas } from '@/api/models';

type State = Schemas['JobState'];

const WORST_FIRST: State[] = ['Failed', 'Restarting', 'Unknown', 'Starting', 'Running', 'Stopped', 'Finished'];

export const jobsIn = ({ status }: Cluster, state: State) => status.jobs.filter((job) => job.state === state);

/** Those in one state stay in the engine's order. */
export const worstJobsFirst = (cluster: Cluster) => WORST_FIRST.flatMap((state) => jobsIn(cluster, state));
