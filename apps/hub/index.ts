// The hub: wiring, settings, transports and the background loop. The rules are in libs/.
export type { HandedOver, Recovered, Recovery } from '#audit';
export type { AdminRecovery, RecoveredAdmin } from '#identity';
export { model, typeDefs } from './capabilities.js';
export { checkOffline } from './check-offline.js';
export { type Hub, startHub } from './hub.js';
export { logProcessFaults } from './logger.js';
export {
  distributeTables,
  importIntoDatabase,
  rebuildProjections,
  recoverAdminKey,
  recoverFromRestore,
  rotateHubKey,
} from './maintenance.js';
export type { Rotation } from './rotate-hub-key.js';
export { type HubFlags, type HubSettings, hubSettings } from './settings.js';
