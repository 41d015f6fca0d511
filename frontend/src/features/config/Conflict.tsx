import { Alert, Button, Modal } from 'antd';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { FileView } from '@/api/models';
import type { TextFile } from '@/editor/document';
import { SideBySide } from '@/editor/SideBySide';
import { setDraft, type Draft } from './drafts';
import { useFileOwner } from './owner';

interface Props {
  file: FileView;
  theirs: TextFile | null | undefined;
  draft: Draft;
  onSettled: () => void;
}

/** Someone saved the file during this edit. It can be saved again only after their version has been looked at. */
export function Conflict({ file, theirs, draft, onSettled }: Props) {
  const { t } = useTranslation();
  const owner = useFileOwner();
  const [open, setOpen] = useState(false);
  const { path, version, author } = file;
  const title = file.digest && author ? t('conflict.saved', { author, version }) : t('conflict.deleted');

  function settle(next: Draft | null) {
    setDraft(owner, path, next);
    onSettled();
  }

  return (
    <>
      <Alert
        banner
        type="warning"
        title={title}
        action={
          <Button size="small" disabled={theirs === undefined} onClick={() => setOpen(true)}>
            {t('conflict.resolve')}
          </Button>
        }
      />
      <Modal
        open={open}
        width={1040}
        title={title}
        onCancel={() => setOpen(false)}
        footer={
          <>
            <Button danger onClick={() => settle(null)}>
              {t('conflict.theirs')}
            </Button>
            <Button type="primary" onClick={() => settle({ ...draft, base: version })}>
              {t('conflict.mine')}
            </Button>
          </>
        }
      >
        <div className="stack">
          <p className="muted">{t('conflict.intro')}</p>
          {file.note && <p className="notice">{file.note}</p>}
          <div className="panel conflict">
            <SideBySide
              path={path}
              before={{ title: t('config.version', { version }), text: theirs?.text ?? '' }}
              after={{ title: t('config.yours'), text: draft.text }}
            />
          </div>
        </div>
      </Modal>
    </>
  );
}
