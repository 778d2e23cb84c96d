import { parseClientId } from './names.js';

export const JOIN_PATH = 'partners/join';
/** The `typ` of the JWT with which a partner proves that it holds its key. */
export const JOIN_PROOF_TYPE = 'spine-join+jwt';

/** A code is the partner's client id, a colon, and 32 random bytes in base64url. */
export function parseInvitationCode(code: string): { clientId: string; namespace: string; name: string } | undefined {
  const [, clientId = ''] = /^([^:]+):[\w-]{43}$/.exec(code) ?? [];
  const client = parseClientId(clientId);
  return client && { clientId, ...client };
}

/** What a partner is told when it joins. */
export interface Enrolment {
  clientId: string;
  kid: string;
  sends: string[];
  reads: string[];
  accessUntil: string;
}
