import { Modal, type ModalProps } from 'antd';
import { useEffect, useState } from 'react';

/** Open for as long as it is mounted, so that each opening starts afresh. Then the focus goes back to where it was. */
export function Dialog(props: Omit<ModalProps, 'open'>) {
  const [opener] = useState(document.activeElement);
  useEffect(
    () => () => {
      if (opener instanceof HTMLElement && document.activeElement === document.body) opener.focus();
    },
    [opener],
  );
  return <Modal open {...props} />;
}
