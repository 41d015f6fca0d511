import { Checkbox } from 'antd';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api, at, body, MEMBER } from '@/api/client';
import { useSubject } from '@/features/cluster/context';
import { ContainerPicker, type Picked } from '@/features/members/ContainerPicker';
import { useMembers } from '@/features/members/useMembers';
import { SearchBox } from '@/ui/SearchBox';
import { useSearchParam } from '@/ui/useSearchParam';
import { LogView } from './LogView';
import type { Source } from './useLog';

export function LogsTab() {
  const { cluster } = useSubject();
  const read: Reader = (member, query, signal) => {
    const params = { path: { ...at(cluster), member }, query };
    return body(api.GET(`${MEMBER}/logs`, { params, parseAs: 'stream', signal }));
  };
  return <ContainerPicker hosts={useMembers()}>{(picked) => <Logs {...picked} read={read} />}</ContainerPicker>;
}

export type Reader = (
  pod: string,
  query: { container: string; follow: boolean; previous: boolean },
  signal: AbortSignal,
) => Promise<Response['body']>;

export function Logs({ member, container, picker, read }: Picked & { read: Reader }) {
  const { t } = useTranslation();
  const [search, setSearch] = useSearchParam('search');
  const [wantsPrevious, setPrevious] = useSearchParam('previous');
  const [wantsFollow, setFollow] = useState(true);
  const [attempt, setAttempt] = useState(0);
  const previous = Boolean(wantsPrevious) && container.restarts > 0;
  const follow = wantsFollow && !previous;
  const query = { container: container.name, follow, previous };
  const source: Source = {
    follow,
    file: `${member.name}-${container.name}.log`,
    open: (signal) => read(member.name, query, signal),
  };
  return (
    <>
      <div className="bar">
        {picker}
        <Checkbox checked={follow} disabled={previous} onChange={(event) => setFollow(event.target.checked)}>
          {t('logs.follow')}
        </Checkbox>
        <Checkbox
          checked={previous}
          disabled={container.restarts === 0}
          onChange={(event) => setPrevious(event.target.checked ? 'true' : '')}
        >
          {t('logs.previous')}
        </Checkbox>
        <span className="grow" />
        <SearchBox label={t('logs.search')} value={search} onChange={setSearch} />
      </div>
      {/* A new pod, or a container that has started again, has a log of its own. */}
      <LogView
        key={JSON.stringify([query, member.name, member.podUid, container.restarts, container.reason, attempt])}
        source={source}
        search={search}
        onRetry={() => setAttempt(attempt + 1)}
      />
    </>
  );
}
