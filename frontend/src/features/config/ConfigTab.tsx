import { PlusOutlined, UploadOutlined } from '@ant-design/icons';
import { Alert, Button } from 'antd';
import { useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { FileView } from '@/api/models';
import { useSubject } from '@/features/cluster/context';
import { FileStateChip } from '@/features/plans/FileDiff';
import { FilesPending } from '@/features/rollouts/offers';
import { Loaded } from '@/ui/Loaded';
import { Blank } from '@/ui/Page';
import { Chip } from '@/ui/Status';
import { useSearchParam } from '@/ui/useSearchParam';
import { AddDialog, UploadDialog } from './adding';
import './config.css';
import { useDrafts } from './drafts';
import { FilePane } from './FilePane';
import { useFiles } from './files';

export function ConfigTab() {
  return <Loaded query={useFiles()}>{(files) => <Workspace saved={files} />}</Loaded>;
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
  const { cluster, engine } = useSubject();
  const drafts = useDrafts(cluster);
  const [path, setPath] = useSearchParam('file');
  const [adding, setAdding] = useState(false);
  const [uploads, setUploads] = useState<File[]>([]);
  const chooser = useRef<HTMLInputElement>(null);

  const onlyDrafts = [...drafts.keys()].filter((each) => !saved.some((file) => file.path === each));
  const files = [...saved, ...onlyDrafts.map(unsaved)].sort((a, b) => a.path.localeCompare(b.path));
  const open = files.find((file) => file.path === path) ?? files.find((file) => file.path in engine.files) ?? files[0];
  const inline = saved.some((file) => file.readOnly);

  return (
    <>
      <FilesPending />
      {inline && <Alert showIcon type="info" title={t('config.inline')} />}
      <div className="panel fill workspace">
        <section className="file-list" aria-label={t('config.files')}>
          <div className="bar">
            <h2 className="grow">{t('config.files')}</h2>
            <Button
              type="text"
              size="small"
              disabled={inline}
              icon={<PlusOutlined />}
              aria-label={t('config.add')}
              title={t('config.add')}
              onClick={() => setAdding(true)}
            />
            <Button
              type="text"
              size="small"
              disabled={inline}
              icon={<UploadOutlined />}
              aria-label={t('config.upload')}
              title={t('config.upload')}
              onClick={() => chooser.current?.click()}
            />
            <input
              ref={chooser}
              type="file"
              hidden
              multiple
              onChange={({ target }) => {
                setUploads([...(target.files ?? [])]);
                target.value = '';
              }}
            />
          </div>
          <ul>
            {files.map((file) => (
              <li key={file.path}>
                <button type="button" aria-current={file === open} onClick={() => setPath(file.path)}>
                  <span className="grow mono">{file.path}</span>
                  {drafts.has(file.path) ? (
                    <Chip tone="accent">{t('config.unsaved')}</Chip>
                  ) : (
                    <FileStateChip state={file.state} />
                  )}
                </button>
              </li>
            ))}
          </ul>
        </section>
        {open ? <FilePane key={open.path} file={open} /> : <Blank title={t('config.none')} />}
      </div>
      {adding && <AddDialog files={files} onAdded={setPath} onClose={() => setAdding(false)} />}
      {uploads.length > 0 && (
        <UploadDialog uploads={uploads} files={saved} onAdded={setPath} onClose={() => setUploads([])} />
      )}
    </>
  );
}
