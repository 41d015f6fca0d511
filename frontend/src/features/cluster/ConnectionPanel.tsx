import { useMutation } from '@tanstack/react-query';
import { Button } from 'antd';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { api, at, body, CLUSTER } from '@/api/client';
import { CopyButton } from '@/ui/CopyButton';
import { Failure } from '@/ui/Loaded';
import { Facts, Panel } from '@/ui/Page';
import { useSubject } from './context';
import { ExposeDialog } from './expose';
import { ForOperators } from './ForOperators';
import { hasRotation, RotateDialog, Rotation } from './rotation';
import { Snippets } from './Snippets';

function Copyable({ what, text }: { what: string; text: string }) {
  return (
    <div className="copyable">
      <code>{text}</code>
      <CopyButton what={what} text={text} />
    </div>
  );
}

/** Any one address will do, and a large cluster has one for each of its nodes. */
export const MAX_ADDRESSES = 5;

function Outside({ type }: { type: string }) {
  const { t } = useTranslation();
  const { external } = useSubject().cluster.status;
  if (external.length === 0) return <span className="muted">{t('connection.outside.pending', { type })}</span>;
  return external
    .slice(0, MAX_ADDRESSES)
    .map((address) => <Copyable key={address} what={t('connection.outside.address', { address })} text={address} />);
}

/** Revealing is audited, so the credentials are fetched only when asked for, and are not kept once hidden. */
export function ConnectionPanel() {
  const { t } = useTranslation();
  const { cluster, engine, governs } = useSubject();
  const { project, name } = at(cluster);
  const stamp = cluster.status.password?.wanted;
  const reveal = useMutation({
    mutationFn: async () => ({
      stamp,
      ...(await body(api.GET(`${CLUSTER}/connection`, { params: { path: at(cluster) } }))),
    }),
    gcTime: 0,
  });
  // A password that has been replaced is hidden again.
  const shown = reveal.data?.stamp === stamp ? reveal.data : undefined;
  const [rotating, setRotating] = useState(false);
  const [exposing, setExposing] = useState(false);
  const type = cluster.spec.expose?.type;

  const fact = (
    key: 'host' | 'port' | 'username' | 'password' | 'uri' | 'secret',
    text: string | undefined,
  ): [string, ReactNode] => [
    t(`connection.${key}`),
    text ? <Copyable what={t(`connection.${key}`)} text={text} /> : null,
  ];
  return (
    <Panel
      title={t('connection.title')}
      actions={
        <ForOperators>
          {governs && (
            <Button size="small" disabled={cluster.status.phase === 'Deleting'} onClick={() => setExposing(true)}>
              {t('expose')}
            </Button>
          )}
          <Button
            size="small"
            disabled={!stamp || cluster.status.phase === 'Deleting'}
            onClick={() => setRotating(true)}
          >
            {t('rotate')}
          </Button>
          {governs && (
            <Button size="small" loading={reveal.isPending} onClick={() => (shown ? reveal.reset() : reveal.mutate())}>
              {t(shown ? 'connection.hide' : 'connection.reveal')}
            </Button>
          )}
        </ForOperators>
      }
    >
      <div className="stack connection">
        <Facts
          items={[
            fact('host', shown?.host ?? `${name}.${project}.svc.${engine.clusterDomain}`),
            fact('port', shown?.port.toString()),
            [t('connection.outside'), type ? <Outside key="outside" type={type} /> : null],
            fact('username', shown?.username),
            fact('password', shown?.password),
            fact('uri', shown?.uri),
            fact('secret', `${name}-credentials`),
            [t('rotate.last'), hasRotation(cluster) && <Rotation key="rotation" />],
          ]}
        />
        <Snippets revealed={shown} />
        <p className="muted">{type ? t('connection.exposed', { type }) : t('connection.inside')}</p>
        {reveal.error && <Failure error={reveal.error} />}
      </div>
      {rotating && <RotateDialog onClose={() => setRotating(false)} />}
      {exposing && <ExposeDialog onClose={() => setExposing(false)} />}
    </Panel>
  );
}
