import { Alert } from 'antd';
import { t } from 'i18next';
import { lazy, Suspense, type ComponentType } from 'react';

const Missing = () => <Alert showIcon type="error" title={t('broken.hint')} />;

/** A part of a page that is fetched when it is first shown. If it cannot be, the rest of the page stands. */
export function late<Props extends object>(load: () => Promise<ComponentType<Props>>) {
  const Part = lazy<ComponentType<Props>>(async () => ({ default: await load().catch(() => Missing) }));
  return function Late(props: Props) {
    return (
      <Suspense>
        <Part {...props} />
      </Suspense>
    );
  };
}
