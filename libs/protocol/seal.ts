import { type KeyObject, sign, verify } from 'node:crypto';
import { z } from 'zod';
import { decodeBase64url, sha256 } from './digest.js';
import { SpineError } from './errors.js';
import { issuesOf, quote, refusalWithIssues } from './issues.js';
import { SIGNATURE_ALGORITHMS, type SigningKey } from './keys.js';
import { LIMITS } from './limits.js';
import { HUB_PRINCIPAL } from './names.js';
import { parseStrictJson } from './strict-json.js';

const SEAL_TYPE = 'spine-seal+jwt';
const MAX_LIFETIME_S = 300;
/** How far a signer's clock may be from the database's. */
export const CLOCK_SKEW_S = 30;

// Both parts are strict: a member that is unknown here may be a limit that its signer counts on.
const protectedHeaderSchema = z.strictObject({
  alg: z.enum(SIGNATURE_ALGORITHMS),
  typ: z.literal(SEAL_TYPE),
  kid: z.string(),
});
const claimsSchema = z.strictObject({
  iss: z.string(),
  sub: z.string().optional(),
  sub_kid: z.string().optional(),
  // One audience only: a seal for two namespaces could be replayed from one into the other.
  aud: z.union([z.string(), z.tuple([z.string()]).transform(([only]) => only)]),
  iat: z.number(),
  nbf: z.number().optional(),
  exp: z.number(),
  // JWT libraries add one unasked. It is the ids of the messages that stop a replay.
  jti: z.string().optional(),
  msgs: z.array(z.string()).min(1).max(LIMITS.messagesPerSeal.max),
});

/** Who vouches for a message: its sender by its own key, or the hub for a sender that called one of its gateways. */
export type Attester = 'sender' | 'gateway';

/** A seal that has the right form. Nothing in it can be trusted until `verifySeal` has passed. */
export interface Seal extends Omit<z.infer<typeof claimsSchema>, 'msgs' | 'sub' | 'sub_kid'> {
  /** Whose messages it seals. Its key must be that of `iss`, which is the same but for a gateway's seal. */
  readonly sender: string;
  readonly attestedBy: Attester;
  /** Only a gateway's seal has it: the sender's key behind the token that the gateway was shown. */
  readonly callerKid: string | undefined;
  readonly token: string;
  readonly kid: string;
  readonly headerHashes: ReadonlySet<string>;
}

/** Who seals, for which namespace, and when. */
export interface Sealing {
  key: SigningKey;
  sender: string;
  origin: string;
  nowMs: number;
  /** It makes the seal a gateway's, and then `key` is the hub's. */
  callerKid?: string;
}

export function createSeal(headers: readonly string[], sealing: Sealing): string {
  const { key, sender, origin, nowMs, callerKid } = sealing;
  const names = callerKid === undefined ? { iss: sender } : { iss: HUB_PRINCIPAL, sub: sender, sub_kid: callerKid };
  const iat = Math.floor(nowMs / 1000);
  const signed = [
    { alg: 'EdDSA', typ: SEAL_TYPE, kid: key.kid },
    { ...names, aud: origin, iat, exp: iat + MAX_LIFETIME_S, msgs: headers.map(sha256) },
  ]
    .map((part) => Buffer.from(JSON.stringify(part)).toString('base64url'))
    .join('.');
  return `${signed}.${sign(null, Buffer.from(signed), key.privateKey).toString('base64url')}`;
}

export function parseSeal(token: string): Seal {
  const parts = token.length <= LIMITS.sealBytes.max ? /^([\w-]+)\.([\w-]+)\.([\w-]+)$/.exec(token) : null;
  if (!parts) throw invalid(`is not a compact JWT of at most ${LIMITS.sealBytes.max} bytes`);
  const [, encodedHeader = '', encodedClaims = '', signature = ''] = parts;

  const { kid } = parsePart(protectedHeaderSchema, encodedHeader, "seal's header");
  const { msgs, sub, sub_kid: callerKid, ...claims } = parsePart(claimsSchema, encodedClaims, "seal's payload");
  // A signature with spare bits set would verify, and make a second spelling of the same seal.
  if (!decodeBase64url(signature, 64)) throw invalid('has a signature that is not 64 bytes in canonical base64url');
  if (claims.exp < claims.iat || claims.exp - claims.iat > MAX_LIFETIME_S) {
    throw invalid(`must expire at most ${MAX_LIFETIME_S} seconds after its \`iat\``);
  }
  const sender = sub ?? claims.iss;
  const attestedBy = claims.iss === HUB_PRINCIPAL ? 'gateway' : 'sender';
  if (sender === HUB_PRINCIPAL) throw invalid("is the hub's, and names no sender in `sub`");
  if (attestedBy === 'sender' && sender !== claims.iss) {
    throw invalid(`is ${quote(claims.iss)}'s, and only the hub may seal for another, such as ${quote(sender)}`);
  }
  if ((attestedBy === 'gateway') !== (callerKid !== undefined)) {
    throw invalid("must have `sub_kid` if it is the hub's, and only then");
  }
  return Object.assign(claims, { sender, attestedBy, callerKid, token, kid, headerHashes: new Set(msgs) } as const);
}

/** Checks that the seal was made with `key`, which must be one of its `iss`, for `sender` and the namespace with this origin. */
export function verifySeal(seal: Seal, expected: { key: KeyObject; sender: string; origin: string }): void {
  if (seal.sender !== expected.sender) throw invalid(`is not ${expected.sender}'s: it names ${quote(seal.sender)}`);
  if (seal.aud !== expected.origin) {
    throw invalid(`was made for ${quote(seal.aud)}, and this namespace's origin is ${quote(expected.origin)}`);
  }
  // Not through jose: Web Crypto and the trip to another thread cost as much again. `parseSeal` has checked the rest.
  const end = seal.token.lastIndexOf('.');
  const [signed, signature] = [
    Buffer.from(seal.token.slice(0, end)),
    Buffer.from(seal.token.slice(end + 1), 'base64url'),
  ];
  if (!verify(null, signed, expected.key, signature)) throw invalid('has a signature that does not verify');
}

/** Checks that a verified seal signs `header`, and was current when the message was admitted. */
export function requireSealed(header: string, seal: Seal, admittedAtMs: number): void {
  if (!seal.headerHashes.has(sha256(header))) throw invalid('does not list this header');
  const nowS = admittedAtMs / 1000;
  if (nowS < seal.iat - CLOCK_SKEW_S) {
    throw invalid(`was issued ${Math.round(seal.iat - nowS)} seconds in the future. Check the sender's clock`);
  }
  if (seal.nbf !== undefined && nowS < seal.nbf - CLOCK_SKEW_S) {
    throw invalid(`is not valid for another ${Math.round(seal.nbf - nowS)} seconds, by its \`nbf\``);
  }
  if (nowS > seal.exp + CLOCK_SKEW_S) {
    const lateS = Math.round(nowS - seal.exp);
    throw new SpineError('SEAL_EXPIRED', `The seal expired ${lateS} seconds ago. Seal the same headers again.`);
  }
}

function parsePart<T>(schema: z.ZodType<T>, encoded: string, what: string): T {
  const parsed = schema.safeParse(parseStrictJson(Buffer.from(encoded, 'base64url').toString(), what, 'SEAL_INVALID'));
  if (!parsed.success) throw refusalWithIssues('SEAL_INVALID', `The ${what} is wrong`, issuesOf(parsed.error));
  return parsed.data;
}

function invalid(fault: string): SpineError {
  return new SpineError('SEAL_INVALID', `The seal ${fault}.`);
}
