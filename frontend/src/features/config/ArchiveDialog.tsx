import { useQueryClient } from '@tanstack/react-query';
import { Alert, Checkbox } from 'antd';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { keys } from '@/api/keys';
import type { Schemas } from '@/api/models';
import { DiffLines, FileStateChip } from '@/features/plans/FileDiff';
import { PlanDialog, type Terms } from '@/features/plans/PlanDialog';
import { Sentences } from '@/ui/Page';
import { Chip } from '@/ui/Status';
import { sendArchive } from './files';
import { useFileOwner } from './owner';

interface Props {
  archive: File;
  /** For an archive that the engine itself is to read. */
  onAsFile: () => void;
  onClose: () => void;
}

export function ArchiveDialog({ archive, onAsFile, onClose }: Props) {
  const { t } = useTranslation();
  const owner = useFileOwner();
  const cache = useQueryClient();
  const [replace, setReplace] = useState(false);
  const [keepFolder, setKeepFolder] = useState(false);
  const input = { replace, strip: keepFolder ? 0 : undefined };
  const send = ({ dryRun, token, note }: Terms) => sendArchive(owner, archive, { ...input, dryRun, token, note });

  const form = () => (
    <div className="row">
      <Checkbox checked={replace} onChange={({ target }) => setReplace(target.checked)}>
        {t('archive.replace')}
      </Checkbox>
      <Checkbox checked={keepFolder} onChange={({ target }) => setKeepFolder(target.checked)}>
        {t('archive.keepFolder')}
      </Checkbox>
      <span className="grow" />
      <button type="button" className="archive-as-file" onClick={onAsFile}>
        {t('archive.asFile')}
      </button>
    </div>
  );
  return (
    <PlanDialog
      wide
      withNote
      title={t('archive.title', { name: archive.name })}
      intro={t('archive.intro')}
      confirm={t('config.save')}
      danger={replace}
      input={input}
      form={form}
      send={send}
      show={(plan) => <Preview plan={plan as Schemas['ArchivePlan']} />}
      onDone={() => void cache.invalidateQueries({ queryKey: keys.of(owner.uid, 'files') })}
      onClose={onClose}
    />
  );
}

function Preview({ plan: { files, unchanged, skipped, folder, warnings } }: { plan: Schemas['ArchivePlan'] }) {
  const { t } = useTranslation();
  const count = (state: Schemas['FileState']) => files.filter((file) => file.state === state).length;
  const counts = { added: count('Added'), changed: count('Changed'), deleted: count('Deleted') };
  return (
    <>
      {warnings.length > 0 && <Alert showIcon type="warning" title={<Sentences items={warnings} />} />}
      <section className="plan-part archive">
        <h3>
          <span className="grow">{t('archive.counts', { ...counts, unchanged: unchanged.length })}</span>
          {folder && <span className="muted">{t('archive.folder', { folder })}</span>}
        </h3>
        {files.map((file) => (
          <Changed key={file.path} file={file} />
        ))}
        {unchanged.map((path) => (
          <div key={path} className="plan-line muted">
            <span className="grow mono">{path}</span>
            <Chip>{t('archive.unchanged')}</Chip>
          </div>
        ))}
        {skipped.map((path) => (
          <div key={path} className="plan-line muted">
            <span className="grow mono">{path}</span>
            <Chip>{t('archive.skipped')}</Chip>
          </div>
        ))}
      </section>
    </>
  );
}

/** Its lines are made only once it is opened: an archive may hold hundreds of files. */
function Changed({ file }: { file: Schemas['FileDiff'] }) {
  const [open, setOpen] = useState(false);
  return (
    <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary className="plan-line">
        <span className="grow mono">{file.path}</span>
        <FileStateChip state={file.state} />
      </summary>
      {open && <DiffLines diff={file.diff} />}
    </details>
  );
}
