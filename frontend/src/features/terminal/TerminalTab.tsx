import { Alert, Button } from 'antd';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { at, socketAddress } from '@/api/client';
import { useSubject } from '@/features/cluster/context';
import { ContainerPicker, type Picked } from '@/features/members/ContainerPicker';
import { useMembers } from '@/features/members/useMembers';
import { Blank } from '@/ui/Page';
import { Screen, type End } from './Screen';

export function TerminalTab() {
  const { t } = useTranslation();
  const { project, name } = at(useSubject().cluster);
  const under = `/api/v1/projects/${project}/clusters/${name}/members`;
  return (
    <ContainerPicker hosts={useMembers()}>
      {(picked) => <Shell {...picked} under={under} hint={t('terminal.hint')} />}
    </ContainerPicker>
  );
}

/** A shell is audited, so following a link never opens one: a person does. */
export function Shell({ member, container, picker, under, hint }: Picked & { under: string; hint: string }) {
  const { t } = useTranslation();
  const address = socketAddress(`${under}/${member.name}/terminal`, { container: container.name });
  const [opened, setOpened] = useState<{ address: string; at: number; end?: End }>();
  if (opened && opened.address !== address) setOpened(undefined);
  const open = () => setOpened({ address, at: Date.now() });
  const end = opened?.end;

  return (
    <>
      <div className="bar">
        {picker}
        <span className="grow" />
        {opened && (
          <>
            <span className="muted">{t('terminal.leave')}</span>
            <Button onClick={() => setOpened(undefined)}>{t('terminal.close')}</Button>
          </>
        )}
      </div>
      {end && (
        <Alert
          banner
          type={end !== 'lost' && end.type === 'exit' ? 'info' : 'error'}
          title={end === 'lost' ? t('terminal.lost') : end.message || t('terminal.exited', { code: end.code ?? '?' })}
          action={
            <Button size="small" onClick={open}>
              {t('terminal.again')}
            </Button>
          }
        />
      )}
      {opened?.address === address ? (
        <Screen key={opened.at} address={address} onEnd={(how) => setOpened({ ...opened, end: how })} />
      ) : (
        <Blank title={t('terminal.title', { name: member.name })} hint={hint}>
          <Button type="primary" onClick={open}>
            {t('terminal.open')}
          </Button>
        </Blank>
      )}
    </>
  );
}
