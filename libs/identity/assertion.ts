import { decodeJwt, decodeProtectedHeader, errors, type JWTPayload, jwtVerify } from 'jose';
import type { Registry } from '#log';
import { causeOf, CLOCK_SKEW_S, HUB_PRINCIPAL, parseClientId, quote, SIGNATURE_ALGORITHMS } from '#protocol';
import { type Key, keyObjectOf, keysOf } from './keys.js';
import { agents, operators } from './principals.js';

/** A used assertion is remembered until it expires, so this bounds that memory. */
const MAX_LIFETIME_S = 3600;
/** Any other type is some other kind of JWT, such as a seal, which must not open this door. */
const ASSERTION_TYPES = /^(application\/)?(jwt|client-authentication\+jwt)$/i;

/** A refusal at the token endpoint, in the terms of RFC 6749, section 5.2. */
export class OAuthError extends Error {
  constructor(
    readonly error: 'invalid_request' | 'invalid_client' | 'invalid_grant' | 'invalid_scope' | 'unsupported_grant_type',
    description: string,
  ) {
    super(description);
  }
}

/** An RFC 7523 client assertion that has the right form. Nothing in it is trusted yet. */
export interface Assertion {
  jwt: string;
  clientId: string;
  namespace: string;
  name: string;
  kid: string | undefined;
}

export function parseAssertion(jwt: string): Assertion {
  let header: ReturnType<typeof decodeProtectedHeader>;
  let claims: JWTPayload;
  try {
    [header, claims] = [decodeProtectedHeader(jwt), decodeJwt(jwt)];
  } catch {
    throw invalidClient('The assertion is not a JWT.');
  }
  if (header.typ !== undefined && !(typeof header.typ === 'string' && ASSERTION_TYPES.test(header.typ))) {
    throw invalidClient('The assertion has the typ of another kind of JWT. Leave typ out.');
  }
  const clientId = typeof claims.iss === 'string' ? claims.iss : '';
  const client = parseClientId(clientId);
  if (!client) throw invalidClient("The assertion's iss must be the client_id of a key file.");
  return { jwt, clientId, ...client, kid: header.kid };
}

/** Returns the key that signed the assertion, and what makes it single-use. */
export async function verifyAssertion(
  { jwt, clientId, name, kid }: Assertion,
  registry: Registry,
  expected: { issuer: string; nowMs: number },
): Promise<{ key: Key; jti: string; expiresAtMs: number }> {
  const candidates = name === HUB_PRINCIPAL ? [] : keysOf(registry, name);
  for (const key of candidates.filter((candidate) => kid === undefined || candidate.kid === kid)) {
    const verified = await jwtVerify(jwt, keyObjectOf(key), {
      algorithms: SIGNATURE_ALGORITHMS,
      subject: clientId,
      requiredClaims: ['aud', 'exp', 'jti'],
      currentDate: new Date(expected.nowMs),
      clockTolerance: CLOCK_SKEW_S,
    }).catch((error: unknown) => {
      if (error instanceof errors.JWSSignatureVerificationFailed) return undefined;
      throw invalidClient(`The assertion is wrong: ${causeOf(error)}.`);
    });
    if (!verified) continue;

    const { aud, exp = 0, jti } = verified.payload;
    const lifeS = exp - expected.nowMs / 1000;
    if ([aud].flat().join(' ') !== expected.issuer)
      throw invalidClient(`The assertion's aud must be ${expected.issuer}.`);
    if (lifeS <= 0) throw invalidClient("The assertion has expired. Check the client's clock.");
    if (lifeS > MAX_LIFETIME_S + CLOCK_SKEW_S) throw invalidClient('The assertion must expire within an hour.');
    if (typeof jti !== 'string' || !jti) throw invalidClient("The assertion's jti must be a string.");
    if (key.status !== 'ACTIVE')
      throw invalidClient(`This key of ${name} is ${key.status.toLowerCase()}. Use another.`);
    const principal = registry.get(agents, { name }) ?? registry.get(operators, { name });
    const endedAt = registry.get(agents, { name })?.partner?.expiresAt;
    // Tokens count whole seconds.
    if (endedAt && Math.floor(Date.parse(endedAt) / 1000) * 1000 <= expected.nowMs)
      throw invalidClient(`The access of ${name} ended at ${endedAt}. Ask for a new invitation.`);
    if (principal?.retired) throw invalidClient(`${name} is retired.`);
    return { key, jti, expiresAtMs: Math.ceil(exp * 1000) };
  }
  // One answer for an unknown name and an unknown key, so that strangers cannot list the registry.
  throw invalidClient(
    `This key is not registered for ${quote(clientId)} on this hub. An admin registers it with spine apply --keys, or spine keys add.`,
  );
}

export function invalidClient(description: string): OAuthError {
  return new OAuthError('invalid_client', description);
}
