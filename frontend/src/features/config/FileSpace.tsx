import { FileZipOutlined, PlusOutlined, UploadOutlined } from '@ant-design/icons';
import { useMutation } from '@tanstack/react-query';
import { Alert, App, Button } from 'antd';
import { useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useSearchParams } from 'react-router';
import type { FileView } from '@/api/models';
import { addTexts } from '@/i18n/start';
import { download } from '@/ui/download';
import { Loaded } from '@/ui/Loaded';
import { Blank } from '@/ui/Page';
import { AddDialog, UploadDialog } from './adding';
import { ArchiveDialog } from './ArchiveDialog';
import './config.css';
import { useDrafts } from './drafts';
import { FilePane } from './FilePane';
import { fetchArchive, isArchive, useFiles } from './files';
import { FileTree } from './FileTree';
import { FileOwnerContext, useFileOwner, type FileOwner } from './owner';
import { texts } from './texts';
import { useDrop } from './useDrop';

addTexts(texts);

export function FileSpace({ owner }: { owner: FileOwner }) {
  return (
    <FileOwnerContext value={owner}>
      <Listed />
    </FileOwnerContext>
  );
}

function Listed() {
  const { locked } = useFileOwner();
  return (
    <Loaded query={useFiles()}>
      {(files) => <Workspace saved={locked ? files.map((file) => ({ ...file, readOnly: true })) : files} />}
    </Loaded>
  );
}

/** A file that so far exists only as a draft. */
const unsaved = (path: string): FileView => ({
  path,
  version: 0,
  digest: null,
  size: 0,
  author: null,
  note: '',
  createdAt: null,
  source: 'Saved',
  readOnly: false,
  state: 'Same',
});

function Workspace({ saved }: { saved: FileView[] }) {
  const { t } = useTranslation();
  const owner = useFileOwner();
  const drafts = useDrafts(owner);
  const { message } = App.useApp();
  const [params, setParams] = useSearchParams();
  const path = params.get('file');
  // The view and the versions that are compared belong to the file before.
  const setPath = (file: string) => setParams({ file }, { replace: true });
  const [adding, setAdding] = useState(false);
  const [uploads, setUploads] = useState<File[]>([]);
  const [archive, setArchive] = useState<File>();
  const chooser = useRef<HTMLInputElement>(null);

  const onlyDrafts = [...drafts.keys()].filter((each) => !saved.some((file) => file.path === each));
  const files = [...saved, ...onlyDrafts.map(unsaved)].sort((a, b) => a.path.localeCompare(b.path));
  const open =
    files.find((file) => file.path === path) ?? files.find((file) => owner.defaults.includes(file.path)) ?? files[0];
  const locked = owner.locked ?? (saved.some((file) => file.readOnly) ? t('config.inline') : undefined);

  function take(chosen: File[] | 'folder') {
    if (chosen === 'folder') void message.warning(t('archive.notFolder'));
    else if (chosen.length === 1 && chosen.every(isArchive)) setArchive(chosen[0]);
    else setUploads(chosen);
  }
  const hovering = useDrop(!locked && !adding && !archive && uploads.length === 0, take);
  const downloading = useMutation({
    mutationFn: async () => download(`${owner.at.name}-config.zip`, await fetchArchive(owner)),
    onError: (error) => void message.error(error.message),
  });

  return (
    <>
      {locked && <Alert showIcon type="info" title={locked} />}
      <div className="panel fill workspace">
        <section className="file-list" aria-label={t('config.files')}>
          <div className="bar">
            <h2 className="grow">{t('config.files')}</h2>
            <Button
              type="text"
              size="small"
              disabled={Boolean(locked)}
              icon={<PlusOutlined />}
              aria-label={t('config.add')}
              title={t('config.add')}
              onClick={() => setAdding(true)}
            />
            <Button
              type="text"
              size="small"
              disabled={Boolean(locked)}
              icon={<UploadOutlined />}
              aria-label={t('config.uploadAny')}
              title={t('config.uploadAny')}
              onClick={() => chooser.current?.click()}
            />
            <Button
              type="text"
              size="small"
              icon={<FileZipOutlined />}
              loading={downloading.isPending}
              aria-label={t('archive.download')}
              title={t('archive.download')}
              onClick={() => downloading.mutate()}
            />
            <input
              ref={chooser}
              type="file"
              hidden
              multiple
              onChange={({ target }) => {
                take([...(target.files ?? [])]);
                target.value = '';
              }}
            />
          </div>
          <FileTree files={files} open={open} onOpen={setPath} />
          {!locked && <p className="drop-hint muted">{t('archive.hint')}</p>}
        </section>
        {open ? <FilePane key={open.path} file={open} /> : <Blank title={t('config.none')} />}
        {hovering && <div className="drop-zone">{t('archive.drop')}</div>}
      </div>
      {archive && (
        <ArchiveDialog
          archive={archive}
          onAsFile={() => {
            setUploads([archive]);
            setArchive(undefined);
          }}
          onClose={() => setArchive(undefined)}
        />
      )}
      {adding && <AddDialog files={files} onAdded={setPath} onClose={() => setAdding(false)} />}
      {uploads.length > 0 && (
        <UploadDialog uploads={uploads} files={saved} onAdded={setPath} onClose={() => setUploads([])} />
      )}
    </>
  );
}
