import { MergeView } from '@codemirror/merge';
import { EditorState } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { useEffect, useRef } from 'react';
import { baseExtensions } from './base';

export interface Side {
  title: string;
  text: string;
}

export function SideBySide({ path, before, after }: { path: string; before: Side; after: Side }) {
  const parent = useRef<HTMLDivElement>(null);

  useEffect(() => {
    const side = (doc: string, title: string) => ({
      doc,
      extensions: [baseExtensions(path, title), EditorState.readOnly.of(true), EditorView.lineWrapping],
    });
    const view = new MergeView({
      parent: parent.current ?? undefined,
      a: side(before.text, before.title),
      b: side(after.text, after.title),
      collapseUnchanged: { margin: 3, minSize: 6 },
      diffConfig: { scanLimit: 20_000, timeout: 1000 },
    });
    return () => view.destroy();
  }, [path, before.text, before.title, after.text, after.title]);

  return (
    <div className="side-by-side">
      <div className="side-by-side-titles">
        <span>{before.title}</span>
        <span>{after.title}</span>
      </div>
      <div ref={parent} className="code-view" />
    </div>
  );
}
