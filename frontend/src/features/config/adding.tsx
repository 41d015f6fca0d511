/** The two ways to a new file. */

import { useMutation, useQueryClient } from '@tanstack/react-query';
import { Form, Input } from 'antd';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { FileView } from '@/api/models';
import { NEW_FILE } from '@/editor/document';
import { errorAt } from '@/forms/values';
import { fileSize } from '@/i18n/format';
import { Dialog } from '@/ui/Dialog';
import { Failure } from '@/ui/Loaded';
import { draftsOf, setDraft } from './drafts';
import { checkFile, saveFile } from './files';
import { useFileOwner } from './owner';

interface Props {
  files: FileView[];
  onAdded: (path: string) => void;
  onClose: () => void;
}

/** Begins a draft: nothing is stored until it is saved. */
export function AddDialog({ files, onAdded, onClose }: Props) {
  const { t } = useTranslation();
  const owner = useFileOwner();
  const [typed, setTyped] = useState('');
  const add = useMutation({
    async mutationFn(path: string) {
      const existing = files.find((file) => file.path === path);
      if (existing?.digest || draftsOf(owner).has(path)) throw new Error(t('config.exists'));
      await checkFile(owner, path, new Uint8Array());
      setDraft(owner, path, { base: existing?.version ?? 0, file: NEW_FILE, text: '' });
      onAdded(path);
      onClose();
    },
  });
  const submit = () => add.mutate(typed.trim());
  return (
    <Dialog
      title={t('config.add')}
      okText={t('config.add.confirm')}
      confirmLoading={add.isPending}
      onOk={submit}
      onCancel={onClose}
    >
      <Form layout="vertical" onFinish={submit}>
        <Form.Item
          label={t('config.path')}
          htmlFor="new-path"
          validateStatus={add.error ? 'error' : undefined}
          help={errorAt(add.error, 'path') ?? add.error?.message ?? t('config.path.hint')}
        >
          <Input
            id="new-path"
            autoFocus
            autoComplete="off"
            className="mono"
            value={typed}
            onChange={(event) => {
              setTyped(event.target.value);
              add.reset();
            }}
          />
        </Form.Item>
      </Form>
    </Dialog>
  );
}

export function UploadDialog({ uploads, files, onAdded, onClose }: Props & { uploads: File[] }) {
  const { t } = useTranslation();
  const owner = useFileOwner();
  const cache = useQueryClient();
  const [rows, setRows] = useState(uploads.map((upload, id) => ({ id, upload, path: upload.name })));
  const [note, setNote] = useState('');
  // As they were when the dialog opened, so that a version saved since is a conflict and is not replaced unseen.
  const [known] = useState(files);
  const existing = (path: string) => known.find((file) => file.path === path.trim());

  const save = useMutation({
    async mutationFn() {
      for (const { id, upload, path } of rows) {
        const bytes = new Uint8Array(await upload.arrayBuffer());
        const saved = await saveFile(cache, owner, {
          path: path.trim(),
          bytes,
          note,
          base: existing(path)?.version ?? 0,
        });
        // After a refusal, the dialog lists what is left, with the refused file first.
        setRows((left) => left.filter((row) => row.id !== id));
        onAdded(saved.path);
      }
    },
    onSuccess: onClose,
  });

  return (
    <Dialog
      title={t('config.upload')}
      okText={t('config.save')}
      confirmLoading={save.isPending}
      onOk={() => save.mutate()}
      onCancel={onClose}
    >
      <div className="stack">
        <p className="muted">{t('config.upload.intro')}</p>
        {save.error && <Failure error={save.error} />}
        {rows.map(({ id, upload, path }) => (
          <Input
            key={id}
            aria-label={t('config.pathOf', { name: upload.name })}
            classNames={{ input: 'mono' }}
            value={path}
            suffix={
              <span className="muted">
                {t(existing(path)?.digest ? 'config.replaces' : 'config.new')} · {fileSize(upload.size)}
              </span>
            }
            onChange={({ target }) =>
              setRows(rows.map((row) => (row.id === id ? { ...row, path: target.value } : row)))
            }
          />
        ))}
        <Input
          aria-label={t('note')}
          placeholder={t('note.hint')}
          maxLength={1000}
          value={note}
          onChange={(event) => setNote(event.target.value)}
        />
      </div>
    </Dialog>
  );
}
