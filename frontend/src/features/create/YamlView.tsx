import { Button } from 'antd';
import { useMemo, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { causesOf } from '@/api/errors';
import { Editor, type EditorHandle } from '@/editor/Editor';
import type { Values } from '@/forms/values';
import { sentence } from '@/i18n/format';
import { CopyButton } from '@/ui/CopyButton';
import './create.css';
import { lineOf, read, written } from './yaml';

interface Props {
  /** The text follows it, unless it is what the text last gave. */
  manifest: Values;
  /** Where it is not a manifest for kubectl. */
  hint?: string;
  error: Error | null;
  /** With null while the text cannot be read. */
  onChange: (manifest: Values | null) => void;
}

export function YamlView({ manifest, hint, error, onChange }: Props) {
  const { t } = useTranslation();
  const editor = useRef<EditorHandle>(null);
  const [{ text, source }, setShown] = useState(() => ({ text: written(manifest), source: manifest }));
  if (source !== manifest) setShown({ text: written(manifest, text), source: manifest });

  const marks = useMemo(() => {
    const { problems } = read(text);
    const refused = causesOf(error).map(({ field, message }) => ({
      line: lineOf(text, field),
      message: field ? `${field}: ${message}` : message,
    }));
    return (problems.length > 0 ? problems : refused).map((mark) => ({ ...mark, severity: 'error' as const }));
  }, [text, error]);

  function edit(edited: string) {
    const meant = read(edited).manifest;
    setShown({ text: edited, source: meant ?? manifest });
    onChange(meant ?? null);
  }

  return (
    <section className="panel yaml" aria-label="YAML">
      <header className="bar">
        <h2>YAML</h2>
        <span className="muted grow">{hint ?? t('yaml.hint')}</span>
        <CopyButton what={t('yaml.manifest')} text={text} />
      </header>
      <Editor ref={editor} path="cluster.yaml" text={text} marks={marks} onChange={edit} />
      <div role="alert" className="yaml-problems">
        {marks.slice(0, 5).map(({ line, message }, index) => (
          <p key={index} className="problem">
            <Button type="link" size="small" className="inline-link" onClick={() => editor.current?.goTo(line)}>
              {t('yaml.line', { line })}
            </Button>{' '}
            {sentence(message)}
          </p>
        ))}
      </div>
    </section>
  );
}
