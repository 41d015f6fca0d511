import { useMutation, useQueryClient } from '@tanstack/react-query';
import { Alert, Button, Input, Popconfirm } from 'antd';
import { useMemo, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { hasStatus } from '@/api/errors';
import type { FileView } from '@/api/models';
import { decode, encode, hasMixedEndings, NEW_FILE, type TextFile } from '@/editor/document';
import { Editor, type EditorHandle } from '@/editor/Editor';
import { sentence } from '@/i18n/format';
import { Failure } from '@/ui/Loaded';
import { Blank } from '@/ui/Page';
import { Status } from '@/ui/Status';
import { Conflict } from './Conflict';
import { draftsOf, setDraft, useDrafts, type Draft } from './drafts';
import { saveFile, type Bytes } from './files';
import { findingsOf, useFindings } from './findings';
import { useFileOwner } from './owner';

export function EditView({ file, bytes }: { file: FileView; bytes: Bytes | undefined }) {
  const { t } = useTranslation();
  const draft = useDrafts(useFileOwner()).get(file.path);
  const saved = useMemo(() => bytes && decode(bytes), [bytes]);
  if (draft) return <Editing file={file} saved={saved} draft={draft} dirty />;
  if (!file.digest) return <Blank title={t('config.deleted')} hint={t('config.deleted.hint')} />;
  if (!saved) return <Blank title={t('config.binary')} hint={t('config.binary.hint')} />;
  return (
    <Editing file={file} saved={saved} draft={{ base: file.version, file: saved, text: saved.text }} dirty={false} />
  );
}

interface Props {
  file: FileView;
  /** The newest version's contents: null if they are no text, and undefined while they load. */
  saved: TextFile | null | undefined;
  draft: Draft;
  dirty: boolean;
}

function Editing({ file, saved, draft, dirty }: Props) {
  const { t } = useTranslation();
  const owner = useFileOwner();
  const cache = useQueryClient();
  const editor = useRef<EditorHandle>(null);
  const [note, setNote] = useState('');
  const { path } = file;
  const { encoding, editable } = draft.file;
  const readOnly = file.readOnly || !editable;

  const save = useMutation({
    async mutationFn(sent: Draft) {
      const bytes = encode(sent.file, sent.text);
      const { version } = await saveFile(cache, owner, { path, bytes, base: sent.base, note });
      // What was typed while the save was under way stays, as an edit of the new version.
      const text = draftsOf(owner).get(path)?.text ?? sent.text;
      setDraft(owner, path, text === sent.text ? null : { base: version, file: decode(bytes) ?? NEW_FILE, text });
      setNote('');
    },
  });
  const findings = useFindings(path, draft, !readOnly);
  const marks = useMemo(
    () => findings.flatMap(({ line, ...rest }) => (line === null ? [] : [{ line, ...rest }])),
    [findings],
  );
  const conflict = draft.base !== file.version && !save.isPending;
  const canSave = dirty && !conflict && !save.isPending;
  const explained = hasStatus(save.error, 412)
    ? conflict
    : findingsOf(save.error).length > 0 && findings.some(({ severity }) => severity === 'error');

  function edit(text: string) {
    const untouched = text === draft.file.text && file.digest !== null && !save.isPending;
    setDraft(owner, path, untouched ? null : { ...draft, text });
    if (save.isError) save.reset();
  }

  function submit() {
    if (canSave) save.mutate(draft);
  }

  return (
    <>
      {conflict && <Conflict file={file} theirs={saved} draft={draft} onSettled={save.reset} />}
      {encoding !== 'UTF-8' && (
        <Alert banner type="info" title={t(editable ? 'config.encoding' : 'config.encoding.readOnly', { encoding })} />
      )}
      <Editor
        ref={editor}
        path={path}
        text={draft.text}
        readOnly={readOnly}
        marks={marks}
        onChange={edit}
        onSave={submit}
      />
      {findings.length > 0 && (
        <ul className="findings" aria-label={t('config.findings')}>
          {findings.map(({ line, severity, message }, index) => (
            <li key={index}>
              <button type="button" onClick={() => editor.current?.goTo(line ?? 1)}>
                <Status tone={severity === 'error' ? 'bad' : 'warn'}>
                  {line === null ? t(`config.${severity}`) : t('config.line', { line })}
                </Status>
                <span>{sentence(message)}</span>
              </button>
            </li>
          ))}
        </ul>
      )}
      {save.error && !explained && (
        <div className="failure">
          <Failure error={save.error} />
        </div>
      )}
      <div className="bar foot">
        <span className="grow muted nowrap">
          {[
            encoding,
            draft.file.bom && 'BOM',
            hasMixedEndings(draft.file) ? t('config.mixed') : draft.file.ending.replace('\r', 'CR').replace('\n', 'LF'),
          ]
            .filter(Boolean)
            .join(' · ')}
        </span>
        {!readOnly && (
          <>
            <Input
              className="save-note"
              aria-label={t('note')}
              placeholder={t('note.hint')}
              maxLength={1000}
              disabled={!dirty}
              value={note}
              onChange={(event) => setNote(event.target.value)}
              onPressEnter={submit}
            />
            <Popconfirm
              title={t('config.discard.ask')}
              okText={t('config.discard')}
              disabled={!dirty}
              onConfirm={() => setDraft(owner, path, null)}
            >
              <Button disabled={!dirty}>{t('config.discard')}</Button>
            </Popconfirm>
            <Button type="primary" disabled={!dirty || conflict} loading={save.isPending} onClick={submit}>
              {t('config.save')}
            </Button>
          </>
        )}
      </div>
    </>
  );
}
