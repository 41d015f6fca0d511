import { DeleteOutlined, DownloadOutlined } from '@ant-design/icons';
import { useQuery } from '@tanstack/react-query';
import { Button, Segmented } from 'antd';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { FileView } from '@/api/models';
import { PlanDialog } from '@/features/plans/PlanDialog';
import { download } from '@/ui/download';
import { Loaded } from '@/ui/Loaded';
import { Time } from '@/ui/Time';
import { useSearchParam } from '@/ui/useSearchParam';
import { Compare } from './Compare';
import { useDrafts } from './drafts';
import { EditView } from './EditView';
import { contentQuery, deleteFile } from './files';
import { useFileOwner } from './owner';
import { Versions } from './Versions';

const VIEWS = ['edit', 'compare', 'versions'] as const;

export function FilePane({ file }: { file: FileView }) {
  const { t } = useTranslation();
  const owner = useFileOwner();
  const draft = useDrafts(owner).get(file.path);
  const content = useQuery(contentQuery(owner, file.path, file));
  const [asked, setView] = useSearchParam('view');
  const [deleting, setDeleting] = useState<FileView>();
  const neverSaved = file.digest === null && file.version === 0;
  const view = VIEWS.find((each) => each === asked && !neverSaved) ?? 'edit';
  const label = (each: typeof view) => t(each === 'edit' && file.readOnly ? 'config.view' : `config.${each}`);

  return (
    <section className="file-pane" aria-label={file.path}>
      <div className="bar">
        <h2 className="mono breakable">{file.path}</h2>
        <span className="grow muted">{!neverSaved && <Origin file={file} />}</span>
        <Segmented
          size="small"
          aria-label={file.path}
          value={view}
          onChange={setView}
          options={VIEWS.map((value) => ({ value, label: label(value), disabled: neverSaved && value !== 'edit' }))}
        />
        <Button
          type="text"
          size="small"
          icon={<DownloadOutlined />}
          aria-label={t('download')}
          title={t('download')}
          disabled={!file.digest || !content.data}
          onClick={() => content.data && download(file.path.split('/').at(-1) ?? file.path, content.data)}
        />
        <Button
          type="text"
          size="small"
          icon={<DeleteOutlined />}
          aria-label={t('config.delete')}
          title={t('config.delete')}
          disabled={file.readOnly || file.source !== 'Saved' || !file.digest}
          onClick={() => setDeleting(file)}
        />
      </div>
      {view === 'edit' &&
        // A draft stays on the screen while someone else's newer version loads.
        (draft || content.data ? (
          <EditView file={file} bytes={content.data} />
        ) : (
          <Loaded query={content}>{() => null}</Loaded>
        ))}
      {view === 'compare' && <Compare file={file} />}
      {view === 'versions' && <Versions file={file} />}
      {deleting && (
        <PlanDialog
          danger
          withNote
          title={t('config.delete.title', { path: file.path })}
          intro={t(owner.defaults.includes(file.path) ? 'config.delete.default' : 'config.delete.intro')}
          confirm={t('delete')}
          send={({ dryRun, note }) => deleteFile(owner, deleting, { dryRun, note })}
          onClose={() => setDeleting(undefined)}
        />
      )}
    </section>
  );
}

function Origin({ file }: { file: FileView }) {
  const { t } = useTranslation();
  if (file.source !== 'Saved') return t(`config.source.${file.source}`);
  return (
    <span title={file.note}>
      {t('config.version', { version: file.version })} · {file.author} · <Time value={file.createdAt} />
    </span>
  );
}
