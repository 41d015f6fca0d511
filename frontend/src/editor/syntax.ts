/** Highlighting, chosen by a file's name alone: the console knows no engine. */

import { HighlightStyle, StreamLanguage, syntaxHighlighting, type StreamParser } from '@codemirror/language';
import { json } from '@codemirror/legacy-modes/mode/javascript';
import { shell } from '@codemirror/legacy-modes/mode/shell';
import { toml } from '@codemirror/legacy-modes/mode/toml';
import { xml } from '@codemirror/legacy-modes/mode/xml';
import { yaml } from '@codemirror/legacy-modes/mode/yaml';
import type { Extension } from '@codemirror/state';
import { Decoration, MatchDecorator, ViewPlugin, type ViewUpdate } from '@codemirror/view';
import { tags } from '@lezer/highlight';

/** `key value` and `key = value` lines with comments and sections, which is what most config files are. */
const settings: StreamParser<{ inValue: boolean }> = {
  startState: () => ({ inValue: false }),
  languageData: { commentTokens: { line: '#' } },
  token(stream, state) {
    if (stream.sol()) state.inValue = false;
    if (stream.eatSpace()) return null;
    if (!state.inValue) {
      state.inValue = true;
      if (stream.match(/^[#;!].*/)) return 'comment';
      if (stream.match(/^\[[^\]]*]/)) return 'keyword';
      if (stream.match(/^[^\s=:]+/)) return 'propertyName';
    }
    if (stream.match(/^("([^"\\]|\\.)*"|'[^']*')/)) return 'string';
    if (stream.match(/^(-?\d+(\.\d+)?[a-z%]{0,3}|yes|no|true|false|on|off)(?=\s|$)/i)) return 'number';
    if (!stream.match(/^[^\s=:]+/)) stream.next();
    return null;
  },
};

const BY_EXTENSION = new Map(Object.entries({ json, sh: shell, toml, xml, yaml, yml: yaml }));

const colours = HighlightStyle.define([
  { tag: [tags.comment, tags.meta], color: 'var(--muted)' },
  { tag: [tags.propertyName, tags.tagName, tags.atom, tags.definition(tags.variableName)], color: 'var(--accent)' },
  { tag: tags.keyword, color: 'var(--accent)', fontWeight: '600' },
  { tag: tags.string, color: 'var(--string)' },
  { tag: [tags.number, tags.bool, tags.attributeName], color: 'var(--number)' },
]);

const placeholder = new MatchDecorator({
  regexp: /@@\{[^}\n]*}/g,
  decoration: Decoration.mark({ class: 'cm-moorage-placeholder' }),
});

const placeholders = ViewPlugin.define(
  (view) => ({
    marks: placeholder.createDeco(view),
    update(update: ViewUpdate) {
      this.marks = placeholder.updateDeco(update, this.marks);
    },
  }),
  { decorations: (plugin) => plugin.marks },
);

export function highlighting(path: string): Extension {
  const parser = BY_EXTENSION.get(path.slice(path.lastIndexOf('.') + 1).toLowerCase());
  return [
    parser ? StreamLanguage.define(parser) : StreamLanguage.define(settings),
    syntaxHighlighting(colours),
    placeholders,
  ];
}
