import type { UseQueryResult } from '@tanstack/react-query';
import { Alert, Button, Skeleton } from 'antd';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { sentence } from '@/i18n/format';

export function Loading() {
  const { t } = useTranslation();
  return (
    <div className="loading" role="status" aria-label={t('loading')}>
      <Skeleton active title={false} paragraph={{ rows: 4 }} />
    </div>
  );
}

export function Failure({ error, retry }: { error: Error; retry?: () => unknown }) {
  const { t } = useTranslation();
  return (
    <Alert
      type="error"
      showIcon
      title={sentence(error.message)}
      action={
        retry && (
          <Button size="small" onClick={() => void retry()}>
            {t('retry')}
          </Button>
        )
      }
    />
  );
}

/** A query's data, or why there is none. Data that could not be refreshed stays, under the reason. */
export function Loaded<Data>({
  query,
  children,
}: {
  query: UseQueryResult<Data>;
  children: (data: Data) => ReactNode;
}) {
  return (
    <>
      {query.error && (
        <div className="failure">
          <Failure error={query.error} retry={query.refetch} />
        </div>
      )}
      {query.data === undefined ? !query.error && <Loading /> : children(query.data)}
    </>
  );
}
