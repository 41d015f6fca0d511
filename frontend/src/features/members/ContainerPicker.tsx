import { Select } from 'antd';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Member, Schemas } from '@/api/models';
import { Loaded } from '@/ui/Loaded';
import { Blank } from '@/ui/Page';
import { useSearchParam } from '@/ui/useSearchParam';
import { useMembers } from './useMembers';

export interface Picked {
  member: Member;
  container: Schemas['Container'];
  /** The controls that pick another, for the page's own bar. */
  picker: ReactNode;
}

/** A page about one container of one member, both named in the URL. */
export function ContainerPicker({ children }: { children: (picked: Picked) => ReactNode }) {
  const { t } = useTranslation();
  const [memberName, setMember] = useSearchParam('member');
  const [containerName, setContainer] = useSearchParam('container');

  function pick(members: Member[]) {
    const member = members.find(({ name }) => name === memberName) ?? members[0];
    if (!member) return <Blank title={t('member.none')} hint={t('member.none.hint')} />;
    const named = (wanted: string) => member.containers.find(({ name }) => name === wanted);
    const container = named(containerName) ?? named('engine');
    const picker = (
      <>
        <Select
          className="search"
          showSearch
          aria-label={t('member')}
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
        <Blank title={t('member.noPod', { name: member.name })} hint={member.message} />
      </>
    );
  }

  return (
    <div className="panel fill">
      <Loaded query={useMembers()}>{pick}</Loaded>
    </div>
  );
}
