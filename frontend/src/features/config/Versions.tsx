import { useMutation, useQueryClient } from '@tanstack/react-query';
import { Button, Popconfirm } from 'antd';
import { useTranslation } from 'react-i18next';
import type { FileView, Schemas } from '@/api/models';
import { fileSize } from '@/i18n/format';
import { DataTable } from '@/ui/DataTable';
import { Failure, Loaded } from '@/ui/Loaded';
import { Blank } from '@/ui/Page';
import { Chip } from '@/ui/Status';
import { Time } from '@/ui/Time';
import { contentQuery, saveFile, useVersions } from './files';
import { useFileOwner } from './owner';

export function Versions({ file }: { file: FileView }) {
  const { t } = useTranslation();
  const owner = useFileOwner();
  const cache = useQueryClient();
  const running = owner.running?.[file.path];

  const restore = useMutation({
    async mutationFn(old: Schemas['FileVersion']) {
      const bytes = await cache.query(contentQuery(owner, file.path, old));
      await saveFile(cache, owner, {
        path: file.path,
        bytes,
        base: file.version,
        note: t('config.restored', { version: old.version }),
      });
    },
  });

  return (
    <div className="versions">
      {restore.error && (
        <div className="failure">
          <Failure error={restore.error} />
        </div>
      )}
      <Loaded query={useVersions(file)}>
        {(versions) => (
          <DataTable
            rowKey="version"
            rows={versions}
            blank={<Blank title={t('config.noVersions')} />}
            columns={[
              {
                title: t('version'),
                className: 'nowrap',
                render: (_, { version, digest }) => (
                  <>
                    <strong>{version}</strong>{' '}
                    {digest === running && <Chip tone="accent">{t('config.rolledOut')}</Chip>}
                  </>
                ),
              },
              {
                title: t('note'),
                width: '40%',
                className: 'breakable',
                render: (_, { version, note }) =>
                  note || <span className="muted">{version === 0 ? t('config.source.Default') : '–'}</span>,
              },
              { title: t('who'), render: (_, { author }) => author ?? <span className="muted">–</span> },
              { title: t('when'), className: 'muted', render: (_, { createdAt }) => <Time value={createdAt} /> },
              {
                title: t('size'),
                className: 'nowrap',
                render: (_, { digest, size }) =>
                  digest ? fileSize(size) : <Chip tone="bad">{t('file.Deleted')}</Chip>,
              },
              {
                title: <span className="unseen">{t('actions')}</span>,
                align: 'right',
                render: (_, old) =>
                  old.digest &&
                  old.digest !== file.digest &&
                  !file.readOnly && (
                    <Popconfirm
                      placement="left"
                      title={t('config.restore.ask')}
                      okText={t('config.save')}
                      onConfirm={() => restore.mutate(old)}
                    >
                      <Button size="small" disabled={restore.isPending}>
                        {t('config.restore')}
                      </Button>
                    </Popconfirm>
                  ),
              },
            ]}
          />
        )}
      </Loaded>
    </div>
  );
}
