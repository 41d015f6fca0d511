import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { lintGutter, setDiagnostics } from '@codemirror/lint';
import { EditorState, Transaction } from '@codemirror/state';
import { EditorView, highlightActiveLine, highlightActiveLineGutter, keymap } from '@codemirror/view';
import { useEffectEvent, useImperativeHandle, useLayoutEffect, useRef, type Ref } from 'react';
import { baseExtensions } from './base';

export interface Mark {
  line: number;
  severity: 'error' | 'warning';
  message: string;
}

export interface EditorHandle {
  goTo: (line: number) => void;
}

interface Props {
  path: string;
  text: string;
  readOnly?: boolean;
  marks?: Mark[];
  onChange?: (text: string) => void;
  onSave?: () => void;
  ref?: Ref<EditorHandle>;
}

const lineOf = ({ doc }: EditorState, line: number) => doc.line(Math.min(Math.max(line, 1), doc.lines));

/** Tab is left to the browser, so that the keyboard can leave the editor. */
export function Editor({ path, text, readOnly = false, marks, onChange, onSave, ref }: Props) {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const changed = useEffectEvent((edited: string) => {
    if (edited !== text) onChange?.(edited);
  });
  const save = useEffectEvent(() => {
    onSave?.();
    return true;
  });

  useLayoutEffect(() => {
    const editor = new EditorView({
      parent: parent.current ?? undefined,
      extensions: [
        lintGutter(),
        baseExtensions(path, path),
        history(),
        readOnly ? [] : [highlightActiveLine(), highlightActiveLineGutter()],
        keymap.of([{ key: 'Mod-s', run: () => save() }, ...defaultKeymap, ...historyKeymap]),
        EditorState.readOnly.of(readOnly),
        EditorView.updateListener.of((update) => {
          if (update.docChanged) changed(update.state.doc.toString());
        }),
      ],
    });
    view.current = editor;
    return () => editor.destroy();
  }, [path, readOnly]);

  useLayoutEffect(() => {
    const editor = view.current;
    if (!editor || editor.state.doc.toString() === text) return;
    const changes = { from: 0, to: editor.state.doc.length, insert: text };
    editor.dispatch({ changes, annotations: Transaction.addToHistory.of(false) });
  }, [path, readOnly, text]);

  useLayoutEffect(() => {
    const editor = view.current;
    if (!editor) return;
    const diagnostics = (marks ?? []).map(({ line, severity, message }) => {
      const { from, to } = lineOf(editor.state, line);
      return { from, to, severity, message };
    });
    editor.dispatch(setDiagnostics(editor.state, diagnostics));
  }, [path, readOnly, marks]);

  useImperativeHandle(ref, () => ({
    goTo(line) {
      const editor = view.current;
      if (!editor) return;
      const anchor = lineOf(editor.state, line).from;
      editor.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: 'center' }) });
      editor.focus();
    },
  }));

  return <div ref={parent} className="code-view editor" />;
}
