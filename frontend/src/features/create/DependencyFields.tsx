import { useTranslation } from 'react-i18next';
import { useFleet } from '@/api/catalog';
import type { Engine, Schemas } from '@/api/models';
import { SelectField, type Fields } from '@/forms/Fields';
import { textOf } from '@/forms/values';
import { Panel } from '@/ui/Page';
import { DEPENDENCIES, MADE, NAME, PROJECT } from './draft';

export const dependencyPath = ({ engine }: Schemas['Dependency']) => `${DEPENDENCIES}.${engine}`;

/** `catalog` is that of the project's site. */
export function DependencyFields({ engine, catalog, fields }: { engine: Engine; catalog: Engine[]; fields: Fields }) {
  const { t } = useTranslation();
  const fleet = useFleet().data?.clusters ?? [];
  if (engine.dependencies.length === 0) return null;
  const name = textOf(fields.values[NAME]).trim() || '…';
  const neighbours = fleet.filter(
    ({ metadata, status }) => metadata.namespace === fields.values[PROJECT] && status.phase !== 'Deleting',
  );
  return (
    <Panel title={t('cluster.runsOn')}>
      {engine.dependencies.map((dependency) => {
        const { kind, suffix, purpose } = dependency;
        const path = dependencyPath(dependency);
        const existing = neighbours
          .filter((cluster) => cluster.kind === kind)
          .map(({ metadata, status }) => ({
            value: metadata.name,
            label: status.phase === 'Ready' ? metadata.name : `${metadata.name} (${t(`phase.${status.phase}`)})`,
          }));
        return (
          <SelectField
            key={path}
            fields={{ ...fields, values: { [path]: fields.values[path] ?? MADE } }}
            path={path}
            label={catalog.find((each) => each.kind === kind)?.title ?? kind}
            hint={`${purpose} ${t('create.dependency.final')}`}
            options={[{ value: MADE, label: t('create.dependency.made', { name: `${name}-${suffix}` }) }, ...existing]}
          />
        );
      })}
    </Panel>
  );
}
