import type { z } from 'zod';
import { on, type Projection, Table } from '#log';
import { invitationRevoked, partnerInvited, partnerJoined } from './events.js';

export type Offer = z.infer<typeof partnerInvited.schema>;

/** The latest invitation of each name. */
export interface Invitation extends Offer {
  invitedBy: string;
  revoked: boolean;
  /** The key that it enrolled. */
  kid: string | null;
}

export type InvitationState = 'OPEN' | 'USED' | 'REVOKED' | 'EXPIRED';

export const invitations = new Table<Invitation, 'name'>({
  name: 'invitations',
  kind: 'registry',
  key: ['name'],
  columns: {
    name: 'text',
    team: 'text',
    codeHash: 'text',
    expiresAt: 'text',
    accessUntil: 'text',
    sends: 'json',
    reads: 'json',
    quota: 'json',
    invitedBy: 'text',
    revoked: 'boolean',
    kid: 'text',
  },
});

export function stateOf({ kid, revoked, expiresAt }: Invitation, nowMs: number): InvitationState {
  if (kid !== null) return 'USED';
  if (revoked) return 'REVOKED';
  return nowMs < Date.parse(expiresAt) ? 'OPEN' : 'EXPIRED';
}

export const invitationsProjection: Projection = {
  tables: [invitations],
  reactions: [
    on(partnerInvited, {
      evolve: (view, { data, actor }) =>
        view.put(invitations, { ...data, invitedBy: actor, revoked: false, kid: null }),
    }),
    on(invitationRevoked, {
      evolve: (view, { data }) => view.put(invitations, { ...view.require(invitations, data), revoked: true }),
    }),
    on(partnerJoined, {
      evolve: (view, { data }) => view.put(invitations, { ...view.require(invitations, data), kid: data.kid }),
    }),
  ],
};
