// How operators sign in: through an identity provider or a one-time link, and the sessions that follow.
import type { Capability } from '#log';
import { DescribeCallerHandler, ListGroupsHandler, ListPeopleHandler } from './directory.js';
import { PeopleResolver, typeDefs } from './resolver.js';
import { Sessions } from './sessions.js';
import { SignIn } from './sign-in.js';
import { Tickets } from './tickets.js';

export type { ProviderSettings } from './provider.js';
export { type Session, Sessions } from './sessions.js';
export { SignInSettings } from './settings.js';
export { type Flow, SignIn } from './sign-in.js';
export { type Loopback, Tickets } from './tickets.js';

/** Its events and tables are identity's, since every check of access reads them. */
export const people: Capability = {
  typeDefs,
  providers: [PeopleResolver, DescribeCallerHandler, ListPeopleHandler, ListGroupsHandler, Tickets, Sessions, SignIn],
};
