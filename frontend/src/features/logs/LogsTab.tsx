import { Checkbox } from 'antd';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api, at, body, MEMBER } from '@/api/client';
import { useSubject } from '@/features/cluster/context';
import { ContainerPicker, type Picked } from '@/features/members/ContainerPicker';
import { SearchBox } from '@/ui/SearchBox';
import { useSearchParam } from '@/ui/useSearchParam';
import { LogView } from './LogView';
import type { Source } from './useLog';

export function LogsTab() {
  return <ContainerPicker>{(picked) => <Logs {...picked} />}</ContainerPicker>;
}

function Logs({ member, container, picker }: Picked) {
  const { t } = useTranslation();
  const { cluster } = useSubject();
  const [search, setSearch] = useSearchParam('search');
  const [wantsPrevious, setPrevious] = useSearchParam('previous');
  const [wantsFollow, setFollow] = useState(true);
  const [attempt, setAttempt] = useState(0);
  const previous = Boolean(wantsPrevious) && container.restarts > 0;
  const follow = wantsFollow && !previous;
  const params = {
    path: { ...at(cluster), member: member.name },
    query: { container: container.name, follow, previous },
  };
  const source: Source = {
    follow,
    file: `${member.name}-${container.name}.log`,
    open: (signal) => body(api.GET(`${MEMBER}/logs`, { params, parseAs: 'stream', signal })),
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
        key={JSON.stringify([params, member.podUid, container.restarts, container.reason, attempt])}
        source={source}
        search={search}
        onRetry={() => setAttempt(attempt + 1)}
      />
    </>
  );
}
