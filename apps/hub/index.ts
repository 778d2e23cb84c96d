// The hub: wiring, settings, transports and the background loop. The rules are in libs/.
export type { Recovered, Recovery } from '#audit';
export { model, typeDefs } from './capabilities.js';
export { checkOffline } from './check-offline.js';
export { type Hub, startHub } from './hub.js';
export { importIntoDatabase, rebuildProjections, recoverFromRestore } from './maintenance.js';
export { type HubFlags, type HubSettings, hubSettings } from './settings.js';
