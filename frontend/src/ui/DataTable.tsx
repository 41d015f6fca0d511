import { Table, type TableProps } from 'antd';
import type { ReactNode } from 'react';

interface Props<Row> extends Pick<
  TableProps<Row>,
  'rowKey' | 'columns' | 'showHeader' | 'className' | 'expandable' | 'onChange'
> {
  rows: Row[];
  /** Shown in place of the table while it has no rows. */
  blank: ReactNode;
  pageSize?: number;
}

export function DataTable<Row extends object>({ rows, blank, pageSize = 50, ...table }: Props<Row>) {
  if (rows.length === 0) return blank;
  return (
    <Table<Row>
      {...table}
      size="small"
      tableLayout="auto"
      dataSource={rows}
      scroll={{ x: 640 }}
      pagination={{ pageSize, hideOnSinglePage: true, showSizeChanger: false }}
    />
  );
}
