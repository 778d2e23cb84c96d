// Agents of other organisations: how they join, when they stop, and the little that they see.
import type { Capability } from '#log';
import { Hooks } from '#messaging';
import { addressOnlyCorrespondents, correspondentsProjection } from './correspondents.js';
import * as events from './events.js';
import { PartnerExpiry } from './expiry.js';
import { invitationsProjection } from './invitations.js';
import { JoinHandler } from './join.js';
import { InviteHandler, ListInvitationsHandler, RevokeInvitationHandler } from './manage-invitations.js';
import { PartnersResolver, typeDefs } from './resolver.js';

export { Join } from './join.js';
export { shieldFromPartners } from './shield.js';
export { PartnerExpiry };

export const partnerHooks = new Hooks([addressOnlyCorrespondents]);

export const partners: Capability = {
  events: Object.values(events),
  projections: [invitationsProjection, correspondentsProjection],
  typeDefs,
  providers: [
    PartnersResolver,
    InviteHandler,
    RevokeInvitationHandler,
    ListInvitationsHandler,
    JoinHandler,
    PartnerExpiry,
  ],
};
