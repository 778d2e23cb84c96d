// What a manifest would change and break: worked out with no hub, and worded for people.
export { describeChanges, describePlan, describeWarnings, withBreaksListed } from './describe.js';
export { planOffline } from './offline.js';
export { describeRetirement, retirementOf } from './retirement.js';
