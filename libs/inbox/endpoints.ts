import { hkdfSync, randomBytes } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { compactDecrypt, CompactEncrypt, errors } from 'jose';
import type { Session } from '#database';
import { AccessTokens, requireHubKey } from '#identity';
import { bodies, type Erasable, erasable, EventLog, type Registry } from '#log';
import { requireWithin, type SigningKey, SpineError } from '#protocol';
import type { Webhook } from './webhooks.js';

export const SECRET_PREFIX = 'whsec_';

/** Where a webhook's requests go, and what signs them. The URL is a secret too, since many hold a token. */
export interface Endpoint {
  url: string;
  secret: string;
}

/** An endpoint with a fresh secret. No refusal quotes the URL. */
export function newEndpoint(text: string): Endpoint {
  requireWithin('urlBytes', Buffer.byteLength(text));
  // The parser would drop a line break and read `http:host` as a URL, and neither is what anyone meant.
  const url = /^https?:\/\/[^\s\p{Cc}]+$/iu.test(text) && URL.canParse(text) ? new URL(text) : undefined;
  if (!url) {
    throw new SpineError(
      'BAD_REQUEST',
      "A webhook's URL must start with http:// or https://, name a host, and have no spaces.",
    );
  }
  if (url.username || url.password) {
    throw new SpineError(
      'BAD_REQUEST',
      "A webhook's URL cannot have a user name or password. Have the receiver verify the signature instead.",
    );
  }
  return { url: url.href, secret: SECRET_PREFIX + randomBytes(32).toString('base64') };
}

/** An endpoint is kept as a JWE in the body of an event, so that the database alone gives away none. */
export async function encryptEndpoint(
  hubKey: SigningKey,
  namespace: string,
  name: string,
  endpoint: Endpoint,
): Promise<Erasable & { digest: string }> {
  const jwe = await new CompactEncrypt(Buffer.from(JSON.stringify(endpoint)))
    .setProtectedHeader({ alg: 'dir', enc: 'A256GCM', kid: hubKey.kid })
    .encrypt(keyFor(hubKey, namespace, name));
  return erasable({ endpoint: jwe });
}

/** Undefined where the body is gone or was changed, or is under another key. */
export async function readEndpoint(
  session: Session,
  hubKey: SigningKey,
  namespace: string,
  webhook: Webhook,
): Promise<Endpoint | undefined> {
  if (webhook.kid !== hubKey.kid) return undefined;
  const [body] = await session.rows(bodies.select(namespace, [{ position: webhook.endpoint }]));
  if (!body) return undefined;
  try {
    const { endpoint } = JSON.parse(body.content.toString()) as { endpoint: string };
    const { plaintext } = await compactDecrypt(endpoint, keyFor(hubKey, namespace, webhook.name), {
      keyManagementAlgorithms: ['dir'],
    });
    return JSON.parse(Buffer.from(plaintext).toString()) as Endpoint;
  } catch (error) {
    if (error instanceof errors.JOSEError || error instanceof SyntaxError) return undefined;
    throw error;
  }
}

/** A key for each name, so that one webhook's body cannot be passed off as another's. */
function keyFor({ privateKey }: SigningKey, namespace: string, name: string): Uint8Array {
  const seed = privateKey.export({ type: 'pkcs8', format: 'der' }).subarray(-32);
  return new Uint8Array(hkdfSync('sha256', seed, '', `spine webhook endpoint ${namespace}/${name}`, 32));
}

/** The endpoints, under this hub's key. */
@Injectable()
export class Endpoints {
  private readonly hubKey: SigningKey;

  constructor(
    private readonly log: EventLog,
    tokens: AccessTokens,
  ) {
    this.hubKey = tokens.settings.hubKey;
  }

  async encrypt(
    registry: Registry,
    name: string,
    endpoint: Endpoint,
  ): Promise<{ kid: string; body: Erasable & { digest: string } }> {
    requireHubKey(registry, this.hubKey);
    return { kid: this.hubKey.kid, body: await encryptEndpoint(this.hubKey, registry.namespace, name, endpoint) };
  }

  read(namespace: string, webhook: Webhook): Promise<Endpoint | undefined> {
    return readEndpoint(this.log.database, this.hubKey, namespace, webhook);
  }
}
