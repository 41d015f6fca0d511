import { CloseOutlined, DownloadOutlined, ReloadOutlined } from '@ant-design/icons';
import { Button, Input, Select } from 'antd';
import { useTranslation } from 'react-i18next';
import { usePreferences } from '@/app/preferences';
import { ProjectFilter } from '@/features/projects/ProjectFilter';
import { byDay, dayTitle } from '@/features/timeline/days';
import '@/features/timeline/timeline.css';
import { addTexts } from '@/i18n/start';
import { Failure, Loading } from '@/ui/Loaded';
import { Blank, Page } from '@/ui/Page';
import { SearchBox } from '@/ui/SearchBox';
import { useDebounced } from '@/ui/useDebounced';
import { useUrlState } from '@/ui/useSearchParam';
import './audit.css';
import { AuditLine } from './AuditLine';
import { texts } from './texts';
import { ACTIONS, exportAddress, FILTERS, OUTCOMES, searchOf, useAudit, type Search } from './useAudit';

addTexts(texts);

const FORMATS = { csv: 'CSV', jsonl: 'JSON Lines' };

export function AuditPage() {
  const { t } = useTranslation();
  const { language } = usePreferences();
  const [params, change] = useUrlState();
  const search = searchOf(params);
  const trail = useAudit(searchOf(new URLSearchParams(useDebounced(params.toString(), 250))));
  const { data, error } = trail;

  const blank = FILTERS.some((name) => params.has(name)) ? (
    <Blank title={t('timeline.noMatch')}>
      <Button onClick={() => change(Object.fromEntries(FILTERS.map((name) => [name, undefined])))}>
        {t('audit.clear')}
      </Button>
    </Blank>
  ) : (
    <Blank title={t('timeline.none')} />
  );
  const actions = (
    <>
      <Button icon={<ReloadOutlined aria-hidden />} onClick={() => void trail.refetch()}>
        {t('audit.refresh')}
      </Button>
      {Object.entries(FORMATS).map(([format, name]) => (
        <Button key={format} icon={<DownloadOutlined aria-hidden />} href={exportAddress(search, format)} download>
          {t('audit.export', { format: name })}
        </Button>
      ))}
    </>
  );

  return (
    <Page title={t('audit.title')} summary={t('audit.summary')} actions={actions}>
      <section className="panel audit" aria-label={t('audit.entries')}>
        <Filters search={search} />
        {error && (
          <div className="failure">
            <Failure error={error} retry={trail.refetch} />
          </div>
        )}
        {data === undefined && !error && <Loading />}
        {data?.length === 0 && blank}
        {byDay(data ?? []).map(([day, entries]) => (
          <div key={day} className="timeline-day">
            <h3>{dayTitle(day, language)}</h3>
            <ol className="timeline">
              {entries.map((entry) => (
                <AuditLine key={entry.id} entry={entry} />
              ))}
            </ol>
          </div>
        ))}
        {trail.hasNextPage && (
          <div className="bar foot">
            <Button size="small" loading={trail.isFetchingNextPage} onClick={() => void trail.fetchNextPage()}>
              {t('timeline.older')}
            </Button>
          </div>
        )}
      </section>
    </Page>
  );
}

function Filters({ search }: { search: Search }) {
  const { t } = useTranslation();
  const [params, change] = useUrlState();
  const picked = [
    ['actor', t('audit.actor'), search.actor],
    ['cluster', t('cluster'), search.cluster],
  ] as const;
  return (
    <div className="bar">
      <SearchBox label={t('audit.search')} value={search.q ?? ''} onChange={(q) => change({ q })} />
      <ProjectFilter value={search.project ?? ''} onChange={(project) => change({ project, cluster: undefined })} />
      <Select
        className="filter"
        allowClear
        showSearch
        aria-label={t('audit.action')}
        placeholder={t('audit.anyAction')}
        popupMatchSelectWidth={false}
        options={ACTIONS.map((value) => ({ value }))}
        value={search.action[0]}
        onChange={(action: string | undefined) => change({ action })}
      />
      <Select
        className="filter"
        allowClear
        aria-label={t('audit.outcome')}
        placeholder={t('audit.anyOutcome')}
        options={OUTCOMES.map((value) => ({ value, label: t(`audit.outcome.${value}`) }))}
        value={search.outcome[0]}
        onChange={(outcome: string | undefined) => change({ outcome })}
      />
      <div className="row">
        {(['since', 'until'] as const).map((name) => (
          <label key={name} className="audit-time">
            <span className="muted">{t(`audit.${name}`)}</span>
            <Input
              type="datetime-local"
              value={params.get(name) ?? ''}
              onChange={({ target }) => change({ [name]: target.value })}
            />
          </label>
        ))}
      </div>
      {picked.map(
        ([name, label, value]) =>
          value && (
            <Button
              key={name}
              aria-label={t('audit.remove', { name: `${label}: ${value}` })}
              onClick={() => change({ [name]: undefined })}
            >
              {label}: {value} <CloseOutlined aria-hidden />
            </Button>
          ),
      )}
    </div>
  );
}
