import { useQuery } from '@tanstack/react-query';
import { Select } from 'antd';
import { useMemo } from 'react';
import { useTranslation } from 'react-i18next';
import type { FileView } from '@/api/models';
import { decode, sameBytes } from '@/editor/document';
import { SideBySide } from '@/editor/SideBySide';
import { Failure, Loaded, Loading } from '@/ui/Loaded';
import { Blank } from '@/ui/Page';
import { useSearchParam } from '@/ui/useSearchParam';
import { useDrafts } from './drafts';
import { contentQuery, useVersions, type Source } from './files';
import { useFileOwner } from './owner';

interface Choice {
  value: string;
  label: string;
  source: Source;
  /** A draft's text, in place of the source's. */
  text?: string;
}

const ABSENT: Source = { version: 0, digest: null };

/** Any two of: what runs, each saved version, and the unsaved edit. It opens on what a rollout would change. */
export function Compare({ file }: { file: FileView }) {
  const { t } = useTranslation();
  const owner = useFileOwner();
  const draft = useDrafts(owner).get(file.path);
  const { revision } = owner;

  const version = (each: Source & { version: number }): Choice => ({
    value: String(each.version),
    label:
      each.version > 0
        ? t('config.version', { version: each.version })
        : t(`config.source.${file.source === 'Inline' ? 'Inline' : 'Default'}`),
    source: each,
  });
  const running: Choice = {
    value: 'running',
    label: t('config.running', { revision: revision ?? '–' }),
    source: revision === null || file.state === 'Added' ? ABSENT : { revision },
  };
  const edit: Choice | undefined = draft && {
    value: 'draft',
    label: t('config.yours'),
    source: ABSENT,
    text: draft.text,
  };

  return (
    <Loaded query={useVersions(file)}>
      {(versions) => (
        <Pair
          path={file.path}
          first={[running, edit ?? version(file)]}
          choices={[
            running,
            ...(edit ? [edit] : []),
            version(file),
            ...versions.filter((each) => each.version !== file.version).map(version),
            { value: 'absent', label: t('config.absent'), source: ABSENT },
          ]}
        />
      )}
    </Loaded>
  );
}

function useSide(side: 'from' | 'to', path: string, choices: Choice[], first: Choice) {
  const [value, onChange] = useSearchParam(side);
  const choice = choices.find((each) => each.value === value) ?? first;
  const content = useQuery(contentQuery(useFileOwner(), path, choice.source));
  const decoded = useMemo(() => content.data && decode(content.data), [content.data]);
  const select = {
    value: choice.value,
    onChange,
    options: choices.map((each) => ({ value: each.value, label: each.label })),
  };
  return {
    select,
    content,
    title: choice.label,
    text: choice.text ?? decoded?.text,
    isDraft: choice.text !== undefined,
  };
}

function Pair({ path, choices, first }: { path: string; choices: Choice[]; first: [Choice, Choice] }) {
  const { t } = useTranslation();
  const before = useSide('from', path, choices, first[0]);
  const after = useSide('to', path, choices, first[1]);

  function difference() {
    const failed = [before, after].find(({ content }) => content.error)?.content;
    if (failed?.error)
      return (
        <div className="failure">
          <Failure error={failed.error} retry={failed.refetch} />
        </div>
      );
    if (!before.content.data || !after.content.data) return <Loading />;
    const drafted = before.isDraft || after.isDraft;
    if (drafted ? before.text === after.text : sameBytes(before.content.data, after.content.data))
      return <Blank title={t('config.same')} />;
    if (before.text === undefined || after.text === undefined) return <Blank title={t('config.binaryDiffers')} />;
    if (before.text === after.text) return <Blank title={t('config.sameText')} hint={t('config.sameText.hint')} />;
    return (
      <SideBySide
        path={path}
        before={{ title: before.title, text: before.text }}
        after={{ title: after.title, text: after.text }}
      />
    );
  }

  return (
    <>
      <div className="bar">
        <Select size="small" className="filter" aria-label={t('config.before')} {...before.select} />
        <span className="muted">→</span>
        <Select size="small" className="filter" aria-label={t('config.after')} {...after.select} />
      </div>
      {difference()}
    </>
  );
}
