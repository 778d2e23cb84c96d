// From the files that people keep to the one manifest that a hub takes, and from the hub's faults back to the files.
export { type LoadedManifest, loadManifest } from './load.js';
export { type Fault, ManifestRefusal } from './refusal.js';
export { holdsManifest } from './sources.js';
