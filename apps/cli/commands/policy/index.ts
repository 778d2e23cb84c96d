export { type Approval, APPROVAL_FIELDS, approvals, describeApproval } from './approvals.js';
export { authority } from './authority.js';
export { rules } from './rules.js';
