import type { UseQueryResult } from '@tanstack/react-query';
import { Select } from 'antd';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Schemas } from '@/api/models';
import { Loaded } from '@/ui/Loaded';
import { Blank } from '@/ui/Page';
import { useSearchParam } from '@/ui/useSearchParam';

type Container = Pick<Schemas['Container'], 'name' | 'restarts' | 'reason'>;

/** A cluster's member, or any other pod. */
export interface Host {
  name: string;
  podUid: string | null;
  containers: Container[];
  role?: string | null;
  message?: string;
}

export interface Picked {
  member: Host;
  container: Container;
  /** The controls that pick another, for the page's own bar. */
  picker: ReactNode;
}

interface Props {
  hosts: UseQueryResult<Host[]>;
  /** What they are called, here and in the URL. */
  noun?: 'member' | 'pod';
  /** What to say when there are none. */
  none?: string;
  children: (picked: Picked) => ReactNode;
}

/** A page about one container of one pod, both named in the URL. */
export function ContainerPicker({ hosts, noun = 'member', none, children }: Props) {
  const { t } = useTranslation();
  const [memberName, setMember] = useSearchParam(noun);
  const [containerName, setContainer] = useSearchParam('container');

  function pick(members: Host[]) {
    const member = members.find(({ name }) => name === memberName) ?? members[0];
    if (!member)
      return <Blank title={none ?? t(`${noun}.none`)} hint={noun === 'member' ? t('member.none.hint') : undefined} />;
    const named = (wanted: string) => member.containers.find(({ name }) => name === wanted);
    const container = named(containerName) ?? named('engine') ?? (noun === 'pod' ? member.containers[0] : undefined);
    const picker = (
      <>
        <Select
          className="search"
          showSearch
          aria-label={t(noun)}
          value={member.name}
          onChange={setMember}
          options={members.map(({ name, role }) => ({ value: name, label: role ? `${name} (${role})` : name }))}
        />
        {member.containers.length > 1 && (
          <Select
            popupMatchSelectWidth={false}
            aria-label={t('container')}
            value={container?.name}
            onChange={setContainer}
            options={member.containers.map(({ name }) => ({ value: name }))}
          />
        )}
      </>
    );
    if (container) return children({ member, container, picker });
    return (
      <>
        <div className="bar">{picker}</div>
        <Blank
          title={t(noun === 'pod' ? 'pod.pending' : 'member.noPod', { name: member.name })}
          hint={member.message}
        />
      </>
    );
  }

  return (
    <div className="panel fill">
      <Loaded query={hosts}>{pick}</Loaded>
    </div>
  );
}
