export { approvals } from './approvals.js';
export { authority } from './authority.js';
export { rules } from './rules.js';
