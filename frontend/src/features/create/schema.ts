/** The part of a CRD's schema that a form can be made from. */

export interface Schema {
  type?: string;
  title?: string;
  description?: string;
  /** What an unset field means, where the console knows it. */
  placeholder?: string;
  enum?: (string | number)[];
  minimum?: number;
  maximum?: number;
  maxItems?: number;
  items?: Schema;
  required?: string[];
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  'x-kubernetes-int-or-string'?: boolean;
}

/** The schema without the fields at these paths, and without the objects that had no others. */
export function without(schema: Schema, paths: string[], path: string): Schema | undefined {
  if (paths.includes(path)) return undefined;
  if (!schema.properties) return schema;
  const left = Object.entries(schema.properties).flatMap(([key, field]) => {
    const rest = without(field, paths, `${path}.${key}`);
    return rest ? [[key, rest] as const] : [];
  });
  return left.length > 0 ? { ...schema, properties: Object.fromEntries(left) } : undefined;
}

/** The paths of the fields that get a control each. */
export const leavesOf = ({ properties }: Schema, path: string): string[] =>
  properties ? Object.entries(properties).flatMap(([key, field]) => leavesOf(field, `${path}.${key}`)) : [path];

export const isWithin = (field: string, path: string) =>
  field.startsWith(path) && /^($|[.[])/.test(field.slice(path.length));

/** A list as it is typed, an item a line. Line breaks at the end begin no item. */
export const itemsOf = (text: string) => (/^\n*$/.test(text) ? [] : text.replace(/\n+$/, '').split('\n'));

export const labelOf = (key: string) =>
  key.charAt(0).toUpperCase() +
  key.slice(1).replace(/(?<=[a-z])[A-Z](?=[a-z])/g, (letter) => ` ${letter.toLowerCase()}`);
