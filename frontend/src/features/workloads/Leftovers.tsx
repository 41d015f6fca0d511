import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import { Alert, Button } from 'antd';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api } from '@/api/client';
import { keys } from '@/api/keys';
import type { Schemas } from '@/api/models';
import { Fate } from '@/features/ownership/Tree';
import { useRights } from '@/features/session/me';
import { ConfirmByName } from '@/ui/ConfirmByName';
import { DataTable } from '@/ui/DataTable';
import { Failure } from '@/ui/Loaded';
import { Panel } from '@/ui/Page';
import { Status } from '@/ui/Status';
import { Time } from '@/ui/Time';
import { LEFTOVERS, leftoversQuery } from './reads';

type Leftover = Schemas['Leftover'];

/** The volumes and the orphans of deleted workloads. */
export function Leftovers({ project }: { project: string }) {
  const { t } = useTranslation();
  const { may } = useRights();
  const { data = [], error, refetch } = useQuery({ ...leftoversQuery(project), enabled: may('viewer', project) });
  const [doomed, setDoomed] = useState<Leftover>();
  return (
    <>
      {error && <Failure error={error} retry={refetch} />}
      {data.length > 0 && (
        <Panel flush title={t('leftovers.title')}>
          <DataTable
            rowKey={({ kind, name }) => `${kind}/${name}`}
            rows={data}
            // What a leftover owns is shown when it is deleted. The table would make rows of `children`.
            expandable={{ childrenColumnName: 'none' }}
            blank={null}
            columns={[
              { title: t('name'), render: (_, { name }) => <strong>{name}</strong> },
              { title: t('workloads.kind'), dataIndex: 'kind' },
              { title: t('volumes.leftBy'), dataIndex: 'workload' },
              { title: t('state'), dataIndex: 'state' },
              { title: t('created'), className: 'muted', render: (_, { createdAt }) => <Time value={createdAt} /> },
              {
                title: <span className="unseen">{t('actions')}</span>,
                align: 'right',
                render: (_, leftover) =>
                  leftover.deleting ? (
                    <Status tone="busy">{t('phase.Deleting')}</Status>
                  ) : (
                    may('admin', project) && (
                      <Button
                        danger
                        size="small"
                        aria-label={t('workloads.delete.title', { name: leftover.name })}
                        onClick={() => setDoomed(leftover)}
                      >
                        {t('delete')}
                      </Button>
                    )
                  ),
              },
            ]}
          />
        </Panel>
      )}
      {doomed && <Deletion project={project} leftover={doomed} onClose={() => setDoomed(undefined)} />}
    </>
  );
}

function Deletion({ project, leftover, onClose }: { project: string; leftover: Leftover; onClose: () => void }) {
  const { t } = useTranslation();
  const cache = useQueryClient();
  const { kind, name } = leftover;
  const deletion = useMutation({
    mutationFn: () => api.DELETE(`${LEFTOVERS}/{kind}/{name}`, { params: { path: { project, kind, name } } }),
    onSuccess() {
      void cache.invalidateQueries({ queryKey: keys.leftovers(project) });
      onClose();
    },
  });
  return (
    <ConfirmByName title={t('workloads.delete.title', { name })} name={name} action={deletion} onClose={onClose}>
      <Alert showIcon type="error" title={t('leftovers.warning')} />
      <Fate fate="goes" objects={[leftover]} />
    </ConfirmByName>
  );
}
