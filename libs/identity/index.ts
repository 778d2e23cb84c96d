// Who may do what: agents, operators, their keys, and tokens.
import type { Capability } from '#log';
import * as events from './events.js';
import { IssueTokenHandler } from './issue-token.js';
import { keysProjection } from './keys.js';
import { ListAgentsHandler, ListOperatorsHandler } from './list-principals.js';
import { AddKeyHandler, EndKeyHandler } from './manage-keys.js';
import { principalsProjection } from './principals.js';
import { IdentityResolver, typeDefs } from './resolver.js';

export { Access, type Call, type Caller } from './access.js';
export { AccessTokens, tokenExpired } from './access-tokens.js';
export { OAuthError } from './assertion.js';
export { createNamespace, FIRST_OPERATOR } from './create-namespace.js';
export { agentRegistered, agentRetired } from './events.js';
export { forgetUsedAssertions, IssueToken } from './issue-token.js';
export { keyObjectOf, keys, keysOf } from './keys.js';
export { type Agent, agents, operators, originOf } from './principals.js';
export { hasAdmin, NO_ADMIN_LEFT, registerAgent, registerOperator } from './registration.js';

export const identity: Capability = {
  events: Object.values(events),
  projections: [principalsProjection, keysProjection],
  typeDefs,
  providers: [
    IdentityResolver,
    IssueTokenHandler,
    AddKeyHandler,
    EndKeyHandler,
    ListAgentsHandler,
    ListOperatorsHandler,
  ],
};
