import { DownloadOutlined } from '@ant-design/icons';
import { Button } from 'antd';
import { useLayoutEffect, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { download } from '@/ui/download';
import { Failure, Loading } from '@/ui/Loaded';
import { Blank } from '@/ui/Page';
import { Status } from '@/ui/Status';
import { around } from './lines';
import './logs.css';
import { useLog, type Source } from './useLog';

/** Give it a key that changes with the source. */
export function LogView({ source, search, onRetry }: { source: Source; search: string; onRetry: () => void }) {
  const { t } = useTranslation();
  const { tail, state, error } = useLog(source);
  const view = useRef<HTMLDivElement>(null);
  const [atEnd, setAtEnd] = useState(true);
  const lines = tail.lines.at(-1) ? tail.lines : tail.lines.slice(0, -1);
  const shown = lines
    .map((text, index) => ({ pieces: around(text, search), number: tail.first + index }))
    .filter(({ pieces }) => !search || pieces.length > 1);

  useLayoutEffect(() => {
    if (atEnd) view.current?.scrollTo({ top: view.current.scrollHeight });
  }, [tail, search, atEnd]);

  if (state === 'loading') return <Loading />;
  return (
    <>
      {error && (
        <div className="failure">
          <Failure error={error} retry={onRetry} />
        </div>
      )}
      <div
        ref={view}
        className="log mono"
        role="log"
        aria-live="off"
        aria-label={t('tab.logs')}
        tabIndex={0}
        onScroll={({ currentTarget: box }) => setAtEnd(box.scrollHeight - box.scrollTop - box.clientHeight < 24)}
      >
        {shown.map(({ pieces, number }) => (
          <div key={number} data-line={number}>
            {pieces.map((piece, index) => (index % 2 ? <mark key={index}>{piece}</mark> : piece))}
          </div>
        ))}
        {shown.length === 0 && !error && <Blank title={t(lines.length > 0 ? 'logs.noMatch' : 'logs.empty')} />}
      </div>
      <div className="bar foot">
        <Status tone={state === 'open' ? 'busy' : 'muted'}>
          {t(state === 'open' ? 'logs.following' : source.follow ? 'logs.ended' : 'logs.snapshot')}
        </Status>
        <span className="grow muted">{t('logs.count', { shown: shown.length, all: lines.length })}</span>
        {!atEnd && (
          <Button size="small" onClick={() => setAtEnd(true)}>
            {t('logs.toEnd')}
          </Button>
        )}
        {state === 'ended' && (
          <Button size="small" onClick={onRetry}>
            {t('reload')}
          </Button>
        )}
        <Button
          size="small"
          icon={<DownloadOutlined aria-hidden />}
          onClick={() => download(source.file, tail.lines.join('\n'))}
        >
          {t('download')}
        </Button>
      </div>
    </>
  );
}
