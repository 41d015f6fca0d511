import { useMutation } from '@tanstack/react-query';
import { Button } from 'antd';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { api, at, body, CLUSTER } from '@/api/client';
import { CopyButton } from '@/ui/CopyButton';
import { Failure } from '@/ui/Loaded';
import { Facts, Panel } from '@/ui/Page';
import { useSubject } from './context';

function Copyable({ what, text }: { what: string; text: string }) {
  return (
    <div className="copyable">
      <code>{text}</code>
      <CopyButton what={what} text={text} />
    </div>
  );
}

/** Revealing is audited, so the credentials are fetched only when asked for, and are not kept once hidden. */
export function ConnectionPanel() {
  const { t } = useTranslation();
  const { cluster, engine } = useSubject();
  const { project, name } = at(cluster);
  const reveal = useMutation({
    mutationFn: () => body(api.GET(`${CLUSTER}/connection`, { params: { path: at(cluster) } })),
    gcTime: 0,
  });
  const shown = reveal.data;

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
        <Button size="small" loading={reveal.isPending} onClick={() => (shown ? reveal.reset() : reveal.mutate())}>
          {t(shown ? 'connection.hide' : 'connection.reveal')}
        </Button>
      }
    >
      <div className="stack connection">
        <Facts
          items={[
            fact('host', shown?.host ?? `${name}.${project}.svc.${engine.clusterDomain}`),
            fact('port', shown?.port.toString()),
            fact('username', shown?.username),
            fact('password', shown?.password),
            fact('uri', shown?.uri),
            fact('secret', `${name}-credentials`),
          ]}
        />
        <div className="snippet">
          {shown ? (
            <Copyable what={t('connection.command')} text={shown.command} />
          ) : (
            <code className="muted">{engine.connect}</code>
          )}
        </div>
        <p className="muted">{t('connection.inside')}</p>
        {reveal.error && <Failure error={reveal.error} />}
      </div>
    </Panel>
  );
}
