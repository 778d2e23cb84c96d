import { randomUUID } from 'node:crypto';
import { errors, jwtVerify, SignJWT } from 'jose';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { clientId, parseClientId, SIGNATURE_ALGORITHMS, type SigningKey, SpineError, verifyingKey } from '#protocol';
import type { Caller } from './access.js';

const TOKEN_TYPE = 'at+jwt';

const claimsSchema = z.object({
  sub: z.string(),
  exp: z.number(),
  key: z.string().optional(),
  session: z.int().optional(),
  scope: z.string().optional(),
  partner: z.literal(true).optional(),
});

export interface TokenSettings {
  hubKey: SigningKey;
  lifetimeS: number;
  /** A function, because a hub on port 0 learns its address only once it listens. */
  issuer: () => string;
  nowMs: () => number;
}

/** RFC 9068 access tokens, signed by the hub's key, so that any hub with that key accepts them. */
export class AccessTokens {
  private readonly verified = new LRUCache<string, Caller>({ max: 10_000 });
  private readonly publicKey;

  constructor(readonly settings: TokenSettings) {
    this.publicKey = verifyingKey(settings.hubKey.publicJwk);
  }

  issue(
    { namespace, name, kid, session, scopes, partner }: Omit<Caller, 'expiresAtMs'>,
    lifetimeS = this.settings.lifetimeS,
    untilMs = Infinity,
  ): Promise<string> {
    const { hubKey } = this.settings;
    const iss = this.settings.issuer();
    const iat = Math.floor(this.settings.nowMs() / 1000);
    const sub = clientId(namespace, name);
    const scope = scopes?.join(' ');
    return new SignJWT({
      iss,
      aud: iss,
      sub,
      client_id: sub,
      key: kid,
      session,
      scope,
      partner,
      iat,
      exp: Math.min(iat + lifetimeS, Math.floor(untilMs / 1000)),
      jti: randomUUID(),
    })
      .setProtectedHeader({ alg: 'EdDSA', typ: TOKEN_TYPE, kid: hubKey.kid })
      .sign(hubKey.privateKey);
  }

  /** Takes the value of an Authorization header, whichever transport carried it. */
  async authenticate(authorization: unknown): Promise<Caller> {
    const token = typeof authorization === 'string' ? /^Bearer +(\S+)$/i.exec(authorization)?.[1] : undefined;
    if (!token) {
      throw new SpineError(
        'UNAUTHENTICATED',
        'Send "Authorization: Bearer <token>", with a token from POST /oauth/token.',
      );
    }
    const caller = this.verified.get(token) ?? (await this.verify(token));
    if (this.settings.nowMs() >= caller.expiresAtMs) throw tokenExpired();
    return caller;
  }

  private async verify(token: string): Promise<Caller> {
    const issuer = this.settings.issuer();
    const { payload } = await jwtVerify(token, this.publicKey, {
      algorithms: SIGNATURE_ALGORITHMS,
      typ: TOKEN_TYPE,
      issuer,
      audience: issuer,
      currentDate: new Date(this.settings.nowMs()),
    }).catch((error: unknown) => {
      throw error instanceof errors.JWTExpired ? tokenExpired() : notOurs(issuer);
    });
    const claims = claimsSchema.safeParse(payload).data;
    const client = claims && parseClientId(claims.sub);
    if (!client) throw notOurs(issuer);

    const caller = {
      ...client,
      kid: claims.key,
      session: claims.session,
      scopes: claims.scope?.split(' '),
      expiresAtMs: claims.exp * 1000,
      partner: claims.partner,
    };
    this.verified.set(token, caller);
    return caller;
  }
}

export function tokenExpired(): SpineError {
  return new SpineError('UNAUTHENTICATED', 'The token has expired. Get a new one from POST /oauth/token.');
}

function notOurs(issuer: string): SpineError {
  return new SpineError('UNAUTHENTICATED', `This is not an access token of ${issuer}. Get one from POST /oauth/token.`);
}
