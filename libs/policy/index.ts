// Authority on every send and effect: rules, classes, untrusted input, grants, pinned versions and approvals.
import type { Capability } from '#log';
import { Hooks } from '#messaging';
import { judgeSends } from './admission.js';
import { AnswerApprovalHandler } from './answer-approval.js';
import { approvalsProjection } from './approvals.js';
import { ApprovalExpiry, voidWhenMoot } from './close-approval.js';
import { DescribePolicyHandler, FindApprovalHandler } from './describe.js';
import * as events from './events.js';
import { grantsProjection } from './grants.js';
import { keepPins, pinsProjection } from './pins.js';
import { AuthorityResolver, PinsResolver, PolicyResolver } from './resolver.js';
import { RevokeGrantHandler } from './revoke-grant.js';
import { rulesProjection } from './rules.js';
import { typeDefs } from './schema.js';
import { ExplainHandler } from './trials.js';

export { approvals, approvalsOfMessage } from './approvals.js';
export { type ApprovalView, DescribePolicy, readApproval } from './describe.js';
export { coversAction } from './delegation.js';
export { authorityOf } from './grants.js';
export { judgeEffect } from './judge-effect.js';
export { registerRule, ruleDoubts, ruleFaults, teamsOfRule } from './registration.js';
export { rules } from './rules.js';
export { denial, marksOf } from './ruling.js';
export { failedTests } from './trials.js';
export { askAgain, hasVoidApproval, voidEffectApprovals, voidMessageApproval } from './unused-approvals.js';
export { ApprovalExpiry };

export const policyHooks = new Hooks([judgeSends, keepPins], [], [voidWhenMoot]);

export const policy: Capability = {
  events: Object.values(events),
  projections: [rulesProjection, grantsProjection, pinsProjection, approvalsProjection],
  typeDefs,
  providers: [
    PolicyResolver,
    AuthorityResolver,
    PinsResolver,
    DescribePolicyHandler,
    ExplainHandler,
    FindApprovalHandler,
    AnswerApprovalHandler,
    RevokeGrantHandler,
    ApprovalExpiry,
  ],
};
