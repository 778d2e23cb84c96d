// What a hub shows Prometheus. Counters follow its own commits, and gauges read the database.
export { Activity } from './activity.js';
export { Exposition } from './exposition.js';
