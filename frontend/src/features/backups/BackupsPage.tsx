import { useTranslation } from 'react-i18next';
import { ProjectFilter } from '@/features/projects/ProjectFilter';
import { Loaded } from '@/ui/Loaded';
import { Blank, Page } from '@/ui/Page';
import { SearchBox } from '@/ui/SearchBox';
import { useSearchParam } from '@/ui/useSearchParam';
import { BackupTable } from './BackupTable';
import { useProjectBackups } from './useBackups';

export function BackupsPage() {
  const { t } = useTranslation();
  const [project, setProject] = useSearchParam('project');
  const [search, setSearch] = useSearchParam('search');
  const wanted = search.trim().toLowerCase();
  return (
    <Page title={t('backups.title')} summary={t('backups.summary')}>
      <div className="panel">
        <div className="bar">
          <SearchBox label={t('backups.search')} value={search} onChange={setSearch} />
          <ProjectFilter value={project} onChange={setProject} />
        </div>
        <Loaded query={useProjectBackups(project)}>
          {(all) => (
            <BackupTable
              withCluster
              rows={all.filter(({ metadata, spec }) => metadata.name.includes(wanted) || spec.cluster.includes(wanted))}
              blank={
                all.length > 0 ? (
                  <Blank title={t('backups.noMatch')} />
                ) : (
                  <Blank title={t('backups.none')} hint={t('backups.none.where')} />
                )
              }
            />
          )}
        </Loaded>
      </div>
    </Page>
  );
}
