import { addTexts } from '@/i18n/start';
import { texts } from './texts';

addTexts(texts);

export { AccessPage } from './AccessPage';
export { AccountPage } from './AccountPage';
export { PeoplePage } from './PeoplePage';
