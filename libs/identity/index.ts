// Who may do what: agents, operators, their keys, and tokens.
import type { Capability } from '#log';
import * as events from './events.js';
import { groupsProjection } from './groups.js';
import { IssueTokenHandler } from './issue-token.js';
import { keysProjection } from './keys.js';
import { ListAgentsHandler, ListOperatorsHandler } from './list-principals.js';
import { AddKeyHandler, EndKeyHandler } from './manage-keys.js';
import { CreateNamespaceHandler, ListNamespacesHandler } from './manage-namespaces.js';
import { namespaceRequestsProjection } from './namespace-requests.js';
import { peopleProjection } from './people.js';
import { principalsProjection } from './principals.js';
import { IdentityResolver, typeDefs } from './resolver.js';
import { signOutsProjection } from './sign-outs.js';

export { Access, type Call, type Caller, type Permission } from './access.js';
export { AccessTokens, tokenExpired } from './access-tokens.js';
export { OAuthError, parseAssertion, verifyAssertion } from './assertion.js';
export { type Assignment, assignmentsOf } from './assignments.js';
export { createNamespace, FIRST_OPERATOR, startedNamespaces } from './create-namespace.js';
export {
  agentRegistered,
  agentRetired,
  namespaceRequested,
  personRecognised,
  sessionEnded,
  sessionStarted,
} from './events.js';
export { type Group, groups, registerGroup } from './groups.js';
export { isHubKey, requireHubKey, unlistedKeyError } from './hub-key.js';
export { forgetUsedAssertions, grantScopes, type IssuedToken, IssueToken, useOnce } from './issue-token.js';
export { keyObjectOf, keys, keysOf } from './keys.js';
export { ListAgents } from './list-principals.js';
export { people, type Person } from './people.js';
export { type Agent, agents, operators, originOf } from './principals.js';
export { type AdminRecovery, recoverAdmin, type RecoveredAdmin } from './recover-admin.js';
export { addKey, endKey, hasAdmin, NO_ADMIN_LEFT, registerAgent, registerOperator } from './registration.js';
export { hasSignedOut } from './sign-outs.js';

export const identity: Capability = {
  events: Object.values(events),
  projections: [
    principalsProjection,
    keysProjection,
    groupsProjection,
    peopleProjection,
    signOutsProjection,
    namespaceRequestsProjection,
  ],
  typeDefs,
  providers: [
    IdentityResolver,
    IssueTokenHandler,
    AddKeyHandler,
    EndKeyHandler,
    ListAgentsHandler,
    ListOperatorsHandler,
    CreateNamespaceHandler,
    ListNamespacesHandler,
  ],
};
