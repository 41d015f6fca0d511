import { CopyOutlined } from '@ant-design/icons';
import { App, Button } from 'antd';
import { useTranslation } from 'react-i18next';

async function copy(text: string) {
  if (isSecureContext) return navigator.clipboard.writeText(text);
  // Over plain HTTP, as on many internal networks, browsers offer only the old way.
  const fill = (event: ClipboardEvent) => {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
  };
  document.addEventListener('copy', fill);
  // eslint-disable-next-line @typescript-eslint/no-deprecated
  const copied = document.execCommand('copy');
  document.removeEventListener('copy', fill);
  if (!copied) throw new Error('the browser refused to copy');
}

export function CopyButton({ what, text }: { what: string; text: string }) {
  const { t } = useTranslation();
  const { message } = App.useApp();
  const label = t('copy', { what });
  const onClick = () => {
    copy(text).then(
      () => void message.success(t('copied')),
      () => void message.error(t('notCopied')),
    );
  };
  return <Button type="text" size="small" icon={<CopyOutlined />} aria-label={label} title={label} onClick={onClick} />;
}
