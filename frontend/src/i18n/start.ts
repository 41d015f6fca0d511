import i18next from 'i18next';
import { initReactI18next } from 'react-i18next';
import { onPreferences, preferences } from '@/app/preferences';
import { catalog } from './catalog';

const column = (index: 0 | 1) => ({
  translation: Object.fromEntries(Object.entries(catalog).map(([key, texts]) => [key, texts[index]])),
});

export function startTranslating() {
  void i18next.use(initReactI18next).init({
    lng: preferences().language,
    resources: { en: column(0), zh: column(1) },
    keySeparator: false,
    initAsync: false,
    interpolation: { escapeValue: false }, // React escapes, and would show a second escaping as it is.
  });
  onPreferences(() => void i18next.changeLanguage(preferences().language));
}
