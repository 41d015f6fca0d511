export { ObjectPage } from './ObjectPage';
export { RegistrationsPage } from './RegistrationsPage';
export { ResourcesPage } from './ResourcesPage';
