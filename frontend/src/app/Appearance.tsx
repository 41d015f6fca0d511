import { LoadingOutlined } from '@ant-design/icons';
import { App, ConfigProvider } from 'antd';
import en from 'antd/es/locale/en_US';
import zh from 'antd/es/locale/zh_CN';
import { useLayoutEffect, useMemo, type ReactNode } from 'react';
import { componentTheme, MONOSPACE, palettes, SANS } from './palette';
import { usePreferences } from './preferences';

export function Appearance({ children }: { children: ReactNode }) {
  const { scheme, language } = usePreferences();
  const theme = useMemo(() => componentTheme(scheme), [scheme]);

  useLayoutEffect(() => {
    const root = document.documentElement;
    root.lang = language === 'zh' ? 'zh-CN' : 'en';
    root.style.colorScheme = scheme;
    for (const [name, value] of Object.entries({ ...palettes[scheme], monospace: MONOSPACE, sans: SANS })) {
      root.style.setProperty(`--${name}`, value);
    }
  }, [scheme, language]);

  return (
    <ConfigProvider
      theme={theme}
      locale={{ en, zh }[language]}
      wave={{ disabled: true }}
      button={{ autoInsertSpace: false, loadingIcon: <LoadingOutlined aria-hidden /> }}
    >
      <App>{children}</App>
    </ConfigProvider>
  );
}
