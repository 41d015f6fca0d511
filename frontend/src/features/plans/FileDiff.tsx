import { useTranslation } from 'react-i18next';
import type { Schemas } from '@/api/models';
import { Chip } from '@/ui/Status';
import { parseUnified } from './unified';

export function FileStateChip({ state }: { state: Schemas['FileState'] }) {
  const { t } = useTranslation();
  if (state === 'Same') return null;
  return <Chip tone={({ Added: 'good', Changed: 'warn', Deleted: 'bad' } as const)[state]}>{t(`file.${state}`)}</Chip>;
}

export function FileDiff({ file }: { file: Schemas['FileDiff'] }) {
  const { t } = useTranslation();
  return (
    <section className="plan-part" aria-label={file.path}>
      <h3>
        <span className="mono">{file.path}</span>
        <FileStateChip state={file.state} />
      </h3>
      {file.diff === null ? (
        <p className="plan-line muted">{t('plan.notShown')}</p>
      ) : (
        <div className="diff mono" tabIndex={0}>
          {parseUnified(file.diff).map(({ kind, before, after, text }, index) => {
            const Text = kind === 'added' ? 'ins' : kind === 'removed' ? 'del' : 'span';
            return (
              <div key={index} className={`diff-${kind}`}>
                <span>{before}</span>
                <span>{after}</span>
                <Text>{text}</Text>
              </div>
            );
          })}
        </div>
      )}
    </section>
  );
}
