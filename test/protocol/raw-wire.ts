// The signed half of the raw client: keys, JWTs, messages and seals, on node:crypto alone.
import { createHash, createPrivateKey, createPublicKey, randomBytes, randomUUID, sign, verify } from 'node:crypto';

export type PublicKey = { kty: string; crv: string; x: string };
export type KeyFile = PublicKey & { d: string; kid: string; client_id: string };
export type Members = Record<string, unknown>;

export interface Message {
  header: string;
  body: string;
  salt: string;
}

/** What to put in a message. `body` is used as it is, in place of `payload` and `key`. */
export interface Draft {
  contract: string;
  payload?: unknown;
  key?: string;
  body?: string;
  salt?: string;
  id?: string;
  parents?: string[];
  to?: string;
  replyTo?: string;
  deadlineMs?: number;
  priority?: number;
  objective?: string;
  applies?: Record<string, string>;
  grant?: Members;
  sources?: string[];
  confidence?: number;
  references?: Record<string, Members>;
}

export const PKCS8_PREFIX = Buffer.from('302e020100300506032b657004220420', 'hex');

export const nowS = () => Math.floor(Date.now() / 1000);
export const sha256 = (text: string) => createHash('sha256').update(text, 'utf8').digest('base64url');
export const thumbprint = ({ crv, kty, x }: PublicKey) => sha256(JSON.stringify({ crv, kty, x }));
export const publicHalf = ({ kty, crv, x }: PublicKey): PublicKey => ({ kty, crv, x });
export const nameOf = (key: KeyFile) => key.client_id.split('/').at(-1)!;
export const idOf = (message: Message): string => JSON.parse(message.header).id;

export function generateKey(clientId: string): KeyFile {
  // From a seed, since exporting what `generateKeyPairSync` returns can deadlock Node 20.
  const der = Buffer.concat([PKCS8_PREFIX, randomBytes(32)]);
  const key = createPrivateKey({ key: der, format: 'der', type: 'pkcs8' });
  const jwk = key.export({ format: 'jwk' }) as PublicKey & { d: string };
  return { ...jwk, kid: thumbprint(jwk), client_id: clientId };
}

export function signJwt(key: KeyFile, header: Members, claims: Members): string {
  const signed = [header, claims].map((part) => Buffer.from(JSON.stringify(part)).toString('base64url')).join('.');
  return `${signed}.${sign(null, Buffer.from(signed), createPrivateKey({ key, format: 'jwk' })).toString('base64url')}`;
}

export function decodeJwt(token: string): { header: any; claims: any } {
  const [header, claims] = token.split('.', 2).map((part) => JSON.parse(Buffer.from(part, 'base64url').toString()));
  return { header, claims };
}

export function makeAssertion(key: KeyFile, issuer: string, claims: Members = {}, header: Members = {}): string {
  return signJwt(
    key,
    { alg: 'EdDSA', kid: key.kid, ...header },
    { iss: key.client_id, sub: key.client_id, aud: issuer, exp: nowS() + 120, jti: randomUUID(), ...claims },
  );
}

export function digestOf(salt: string, body: string): string {
  return createHash('sha256').update(Buffer.from(salt, 'base64url')).update(body, 'utf8').digest('base64url');
}

export function makeMessage(sender: string, draft: Draft): Message {
  const { contract, payload = {}, key, objective, grant, parents, to, replyTo, deadlineMs, priority, applies } = draft;
  const { id = `${sender}:${randomUUID()}`, salt = randomBytes(16).toString('base64url') } = draft;
  const { sources, confidence, references } = draft;
  const body = draft.body ?? JSON.stringify({ payload, key, objective, grant, references });
  const header = {
    id,
    contract,
    parents,
    to,
    replyTo,
    deadlineMs,
    priority,
    applies,
    sources,
    confidence,
    digest: digestOf(salt, body),
  };
  return { header: JSON.stringify(header), body, salt };
}

export function makeSeal(
  key: KeyFile,
  origin: string,
  messages: Message[],
  claims: Members = {},
  header: Members = {},
): string {
  const iat = nowS();
  const msgs = messages.map((message) => sha256(message.header));
  return signJwt(
    key,
    { alg: 'EdDSA', typ: 'spine-seal+jwt', kid: key.kid, ...header },
    { iss: nameOf(key), aud: origin, iat, exp: iat + 300, msgs, ...claims },
  );
}

/** The reader's check of a message's origin. Returns the code of the first fault, or undefined where there is none. */
export function faultOf(
  message: Message & { seal: string },
  trusted: { keys: PublicKey[]; origin: string; admittedAtS: number },
): string | undefined {
  const { header, claims } = decodeJwt(message.seal);
  const key = trusted.keys.find((candidate) => thumbprint(candidate) === header.kid);
  const cut = message.seal.lastIndexOf('.');
  const [signed, signature] = [message.seal.slice(0, cut), Buffer.from(message.seal.slice(cut + 1), 'base64url')];
  const isSealed =
    key &&
    ['EdDSA', 'Ed25519'].includes(header.alg) &&
    header.typ === 'spine-seal+jwt' &&
    message.seal.endsWith(`.${signature.toString('base64url')}`) &&
    verify(null, Buffer.from(signed), createPublicKey({ key, format: 'jwk' }), signature) &&
    claims.iss === idOf(message).split(':')[0] &&
    claims.aud === trusted.origin &&
    claims.exp - claims.iat <= 300 &&
    claims.iat <= trusted.admittedAtS + 30 &&
    claims.msgs.includes(sha256(message.header));
  if (!isSealed) return 'SEAL_INVALID';
  if (trusted.admittedAtS > claims.exp + 30) return 'SEAL_EXPIRED';
  return JSON.parse(message.header).digest === digestOf(message.salt, message.body) ? undefined : 'DIGEST_MISMATCH';
}
