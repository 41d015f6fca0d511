import { FileOutlined, FolderOpenOutlined, FolderOutlined } from '@ant-design/icons';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { FileView } from '@/api/models';
import { FileStateChip } from '@/features/plans/FileDiff';
import { Chip } from '@/ui/Status';
import { useDrafts } from './drafts';
import { useFileOwner } from './owner';
import { treeOf, type Folder } from './tree';

interface Props {
  files: FileView[];
  open: FileView | undefined;
  onOpen: (path: string) => void;
}

export function FileTree({ files, open, onOpen }: Props) {
  const { t } = useTranslation();
  const drafts = useDrafts(useFileOwner());
  const [closed, setClosed] = useState<string[]>([]);
  const toggle = (path: string) =>
    setClosed(closed.includes(path) ? closed.filter((each) => each !== path) : [...closed, path]);
  const pendingIn = (folder: string) =>
    files.filter(({ path, state }) => path.startsWith(folder) && (state !== 'Same' || drafts.has(path))).length;

  const branch = (parent: Folder<FileView>) => (
    <ul>
      {parent.folders.map((folder) => {
        const expanded = !closed.includes(folder.path);
        const pending = expanded ? 0 : pendingIn(folder.path);
        return (
          <li key={folder.path}>
            <button type="button" aria-expanded={expanded} onClick={() => toggle(folder.path)}>
              {expanded ? <FolderOpenOutlined aria-hidden /> : <FolderOutlined aria-hidden />}
              <span className="grow mono">{folder.path.slice(parent.path.length)}</span>
              {pending > 0 && <Chip tone="warn">{t('config.pendingIn', { count: pending })}</Chip>}
            </button>
            {expanded && branch(folder)}
          </li>
        );
      })}
      {parent.files.map((file) => (
        <li key={file.path}>
          <button type="button" title={file.path} aria-current={file === open} onClick={() => onOpen(file.path)}>
            <FileOutlined aria-hidden className="muted" />
            <span className="grow mono">{file.path.slice(parent.path.length)}</span>
            {drafts.has(file.path) ? (
              <Chip tone="accent">{t('config.unsaved')}</Chip>
            ) : (
              <FileStateChip state={file.state} />
            )}
          </button>
        </li>
      ))}
    </ul>
  );
  return branch(treeOf(files));
}
