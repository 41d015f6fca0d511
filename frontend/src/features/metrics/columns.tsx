import type { TableColumnType } from 'antd';
import type { Schemas } from '@/api/models';
import { amount } from './amounts';
import type { Row } from './rows';

/** One of the catalog's columns, for a table whose rows have their numbers at `valuesOf`. */
export function metricColumn<Item>(
  { metric, title, description, unit }: Schemas['Column'],
  valuesOf: (item: Item) => Row['values'] | undefined,
): TableColumnType<Item> {
  return {
    key: metric,
    title: <span title={description}>{title}</span>,
    align: 'right',
    render(_, item) {
      const value = valuesOf(item)?.[metric];
      return value === undefined ? (
        <span className="muted">–</span>
      ) : (
        <span className="nowrap">{amount(value, unit)}</span>
      );
    },
  };
}
