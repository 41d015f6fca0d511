import type { Fields } from './Fields';
import { withValue } from './tree';
import { flatten, type Values } from './values';

/** Fields that edit a manifest in place. They are for values without spaces, since each keystroke is trimmed. */
export const fieldsOver = (manifest: Values, onChange: (manifest: Values) => void, error: Error | null): Fields => ({
  values: flatten(manifest),
  error,
  set(path, typed) {
    const value = typeof typed === 'string' ? typed.trim() || null : typed;
    onChange(withValue(manifest, path.split('.'), value ?? undefined));
  },
});
