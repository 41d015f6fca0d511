import { addTexts } from '@/i18n/start';
import { texts } from './texts';

addTexts(texts);

export { EditTab, NewWorkloadPage } from './Form';
export { OverviewTab } from './OverviewTab';
export { EventsTab, HistoryTab } from './tables';
export { FilesTab, LogsTab, OwnershipTab, TerminalTab } from './tabs';
export { WorkloadPage } from './WorkloadPage';
export { WorkloadsPage } from './WorkloadsPage';
