// The auditor's view: the log as it stands, and its history from any position.
import type { Capability } from '#log';
import { DescribeNamespaceHandler } from './describe-namespace.js';
import { FollowEventsHandler, ListEventsHandler } from './history.js';
import { AuditResolver, typeDefs } from './resolver.js';

export const audit: Capability = {
  typeDefs,
  providers: [AuditResolver, DescribeNamespaceHandler, ListEventsHandler, FollowEventsHandler],
};
