import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { jwtVerify, SignJWT } from 'jose';
import { z } from 'zod';
import { AccessTokens, useOnce } from '#identity';
import { EventLog } from '#log';
import { SIGNATURE_ALGORITHMS, SpineError, verifyingKey } from '#protocol';

const holderSchema = z.object({
  namespace: z.string(),
  name: z.string(),
  kid: z.string().optional(),
  scopes: z.array(z.string()).optional(),
});

/** An operator that has proved who it is. */
export type Holder = z.infer<typeof holderSchema>;

const loopbackSchema = z.object({ redirectUri: z.string(), challenge: z.string(), state: z.string().optional() });

/** Where a command line waits for its code, and its PKCE challenge. */
export type Loopback = z.infer<typeof loopbackSchema>;

const KINDS = {
  flow: {
    what: 'sign-in',
    schema: z.object({
      namespace: z.string(),
      challenge: z.object({ state: z.string(), nonce: z.string(), verifier: z.string() }),
      /** A path of the console, or a command line. */
      destination: z.union([z.string(), loopbackSchema]),
    }),
  },
  code: { what: 'code', schema: holderSchema.extend({ loopback: loopbackSchema }) },
  link: { what: 'link', schema: holderSchema },
  session: { what: 'session', schema: holderSchema.extend({ session: z.int() }) },
};

type Kind = keyof typeof KINDS;
type Content<K extends Kind> = z.infer<(typeof KINDS)[K]['schema']>;
export type Ticket<K extends Kind> = Content<K> & { id: string; expiresAtMs: number };

/**
 * Each step of a sign-in leaves its state with the client, signed by the hub's key, so any hub can take the next step.
 * Each kind has its own `typ`, so none passes for another, or for an access token.
 */
@Injectable()
export class Tickets {
  constructor(
    private readonly log: EventLog,
    private readonly tokens: AccessTokens,
  ) {}

  issue<K extends Kind>(kind: K, content: Content<K>, expiresAtMs: number): Promise<string> {
    const { settings } = this.tokens;
    const claims = { iss: settings.issuer(), exp: Math.floor(expiresAtMs / 1000), jti: randomUUID() };
    return new SignJWT({ ...KINDS[kind].schema.parse(content), ...claims })
      .setProtectedHeader({ alg: 'EdDSA', typ: typeOf(kind) })
      .sign(settings.hubKey.privateKey);
  }

  async read<K extends Kind>(kind: K, jwt: string): Promise<Ticket<K>> {
    const { settings } = this.tokens;
    const { payload } = await jwtVerify(jwt, verifyingKey(settings.hubKey.publicJwk), {
      algorithms: SIGNATURE_ALGORITHMS,
      typ: typeOf(kind),
      issuer: settings.issuer(),
      currentDate: new Date(settings.nowMs()),
    }).catch((error: { code?: string }) => {
      const fault =
        error.code === 'ERR_JWT_EXPIRED' ? 'has expired' : `is incomplete, or not from ${settings.issuer()}`;
      throw new SpineError('UNAUTHENTICATED', `This ${KINDS[kind].what} ${fault}. Sign in again.`);
    });
    const { jti: id = '', exp = 0 } = payload;
    return { ...(KINDS[kind].schema.parse(payload) as Content<K>), id, expiresAtMs: exp * 1000 };
  }

  /** Refuses all but the first who present a ticket. */
  async spend<K extends 'code' | 'link'>(kind: K, { namespace, id, expiresAtMs }: Ticket<K>): Promise<void> {
    if (await useOnce(this.log.database, namespace, `${typeOf(kind)} ${id}`, expiresAtMs)) return;
    throw new SpineError('UNAUTHENTICATED', `This ${kind} has been used. Get a new one.`);
  }
}

function typeOf(kind: Kind): string {
  return `spine-${kind}+jwt`;
}
