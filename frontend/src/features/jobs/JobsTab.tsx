import { useTranslation } from 'react-i18next';
import { useParams } from 'react-router';
import { useSubject } from '@/features/cluster/context';
import { addTexts } from '@/i18n/start';
import { Blank } from '@/ui/Page';
import { JobDetails } from './JobDetails';
import { JobList } from './JobList';
import './jobs.css';
import { texts } from './texts';

addTexts(texts);

export function JobsTab() {
  const { t } = useTranslation();
  const { engine } = useSubject();
  const { job } = useParams();
  if (!engine.jobKind) return <Blank title={t('jobs.unable', { engine: engine.title })} />;
  return job ? <JobDetails key={job} name={job} /> : <JobList kind={engine.jobKind} />;
}
