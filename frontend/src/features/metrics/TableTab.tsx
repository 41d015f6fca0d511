import type { TableColumnType } from 'antd';
import { useMemo } from 'react';
import { useTranslation } from 'react-i18next';
import { useParams } from 'react-router';
import type { Schemas } from '@/api/models';
import { NotFound } from '@/app/DeadEnds';
import { useSubject } from '@/features/cluster/context';
import { sentence } from '@/i18n/format';
import { DataTable } from '@/ui/DataTable';
import { Loading } from '@/ui/Loaded';
import { Blank, Panel } from '@/ui/Page';
import { SearchBox } from '@/ui/SearchBox';
import { useSearchParam } from '@/ui/useSearchParam';
import { metricColumn } from './columns';
import { arranged, type Row } from './rows';
import { useMetrics } from './useMetrics';

const NAME = 'name';

/** One of the engine's tables, such as its topics. */
export function TableTab() {
  const name = useParams().table;
  const table = useSubject().engine.tables.find((each) => each.name === name);
  return table ? <EngineTable key={table.name} table={table} /> : <NotFound />;
}

function EngineTable({ table }: { table: Schemas['Table'] }) {
  const { t } = useTranslation();
  const { metrics, problem } = useMetrics();
  const [search, setSearch] = useSearchParam('search');
  const [sort, setSort] = useSearchParam('sort');
  const descending = sort.startsWith('-');
  const metric = table.columns.find((column) => column.metric === sort.replace(/^-/, ''))?.metric;
  const all = metrics?.tables[table.name];
  const rows = useMemo(() => arranged(all ?? [], search, { metric, descending }), [all, search, metric, descending]);

  // A third direction, the same as the first, keeps a column from falling back to no order at all.
  const sortable = (key: string): TableColumnType<Row> => ({
    key,
    sorter: true,
    showSorterTooltip: false,
    sortDirections: key === NAME ? ['ascend', 'descend', 'ascend'] : ['descend', 'ascend', 'descend'],
    sortOrder: key !== (metric ?? NAME) ? null : descending ? 'descend' : 'ascend',
  });
  const columns: TableColumnType<Row>[] = [
    { ...sortable(NAME), title: t('name'), className: 'breakable', render: (_, { name }) => <strong>{name}</strong> },
    ...table.columns.map((column) => ({
      ...metricColumn<Row>(column, ({ values }) => values),
      ...sortable(column.metric),
      width: 180,
    })),
  ];

  const actions = (
    <>
      {all && <span className="muted">{t('metrics.rows', { shown: rows.length, all: all.length })}</span>}
      <SearchBox label={t('metrics.search')} value={search} onChange={setSearch} />
    </>
  );
  return (
    <Panel flush title={table.title} actions={actions}>
      {problem ? (
        <Blank title={t('metrics.unavailable')} hint={sentence(problem.message)} />
      ) : metrics ? (
        <DataTable
          rowKey="name"
          rows={rows}
          columns={columns}
          onChange={(_page, _filters, sorter, { action }) => {
            if (action !== 'sort' || Array.isArray(sorter)) return;
            setSort(`${sorter.order === 'descend' ? '-' : ''}${String(sorter.columnKey)}`);
          }}
          blank={
            all?.length ? (
              <Blank title={t('metrics.noMatch')} />
            ) : (
              <Blank title={t('metrics.none')} hint={t('metrics.none.hint')} />
            )
          }
        />
      ) : (
        <Loading />
      )}
    </Panel>
  );
}
