import { MoonOutlined, SunOutlined } from '@ant-design/icons';
import { Button } from 'antd';
import { useTranslation } from 'react-i18next';
import { prefer, usePreferences } from './preferences';

export function PreferenceButtons() {
  const { t } = useTranslation();
  const { scheme, language } = usePreferences();
  const otherScheme = scheme === 'dark' ? 'light' : 'dark';
  const otherLanguage = language === 'en' ? 'zh' : 'en';
  return (
    <>
      <Button type="text" size="small" lang={otherLanguage} onClick={() => prefer('language', otherLanguage)}>
        {{ en: 'EN', zh: '中文' }[otherLanguage]}
      </Button>
      <Button
        type="text"
        size="small"
        icon={scheme === 'dark' ? <SunOutlined /> : <MoonOutlined />}
        aria-label={t(`theme.${otherScheme}`)}
        title={t(`theme.${otherScheme}`)}
        onClick={() => prefer('scheme', otherScheme)}
      />
    </>
  );
}
