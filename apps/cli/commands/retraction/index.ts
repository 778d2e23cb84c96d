export { affected } from './affected.js';
export { clear } from './clear.js';
export { retract } from './retract.js';
