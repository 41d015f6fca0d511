/** What is ready to be rolled out. Each dialog outlives its offer, which goes as soon as the rollout is accepted. */

import { Alert, Button } from 'antd';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useSubject } from '@/features/cluster/context';
import { RolloutDialog } from './RolloutDialog';

function Offer({ kind, due }: { kind: 'files' | 'update'; due: boolean }) {
  const { t } = useTranslation();
  const [open, setOpen] = useState(false);
  const review = useSubject().governs && (
    <Button type="primary" size="small" onClick={() => setOpen(true)}>
      {t(`rollouts.${kind}.review`)}
    </Button>
  );
  return (
    <>
      {due && <Alert showIcon type="info" title={t(`rollouts.${kind}.offer`)} action={review} />}
      {open && <RolloutDialog intent={{ kind }} onClose={() => setOpen(false)} />}
    </>
  );
}

export function FilesPending() {
  return <Offer kind="files" due={useSubject().cluster.filesPending} />;
}

export function UpdateWaiting() {
  return <Offer kind="update" due={useSubject().cluster.status.updateWaiting} />;
}
