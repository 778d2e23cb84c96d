import type { KeyObject } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import {
  type Attester,
  type Body,
  causeOf,
  contractName,
  type Header,
  openBody,
  parseHeader,
  parseSeal,
  type PublicJwk,
  requireSealed,
  type Seal,
  senderOf,
  SpineError,
  thumbprint,
  verifyingKey,
  verifySeal,
} from '#protocol';
import type { Connection } from './connection.js';

const KEYS = `query Keys($name: String!) { agent(name: $name) { keys { jwk status validFrom validUntil } } }`;

interface ListedKey {
  jwk: PublicJwk;
  status: string;
  validFrom: string;
  validUntil: string | null;
}

interface KnownKey extends ListedKey {
  object: KeyObject;
}

interface Checked {
  seal: Seal;
  /** The key that made it and, for a gateway's, the sender's key behind the call. */
  keys: ListedKey[];
}

/** A message as the hub hands it over. None of it is trusted. */
export interface Received {
  position: string;
  admittedAt: string;
  header: string;
  body: string | null;
  salt: string | null;
}

/** Whose seals a reader takes. */
export interface SealPolicy {
  /**
   * For each sender, the only key ids to accept from it, whatever the registry lists. So its gateway-attested messages
   * are refused, unless both the hub's key and the key behind the call are among them.
   */
  pinnedKeys?: Readonly<Record<string, readonly string[]>>;
  /** With `false`, it refuses what the hub has sealed for a caller of its MCP or A2A gateway. */
  acceptGateway?: boolean;
}

/** Checks again, on the reader's side, all that the hub checked at admission. So a changed database fools no handler. */
export class Verifier {
  private readonly keysBySigner = new Map<string, Map<string, KnownKey>>();
  private readonly seals = new LRUCache<string, Promise<Checked>>({ max: 1000 });

  constructor(
    private readonly connection: Connection,
    private readonly policy: SealPolicy = {},
  ) {}

  /**
   * `contract` is a name. Any version of it will do, since the payload is then parsed as the reader's own.
   * A retryable error means that the message could not be checked, and says nothing against it. An evaluator is a
   * `witness`, and reads what is addressed to others.
   */
  async verify(
    message: Received,
    sealToken: string,
    contract: string,
    as: 'reader' | 'witness' = 'reader',
  ): Promise<{ header: Header; body: Body; attestedBy: Attester }> {
    const header = parseHeader(message.header);
    const { seal, keys } = await this.verifiedSeal(sealToken);
    if (seal.sender !== senderOf(header.id))
      throw untrusted(`is ${seal.sender}'s, and the message is ${senderOf(header.id)}'s`);
    requireSealed(message.header, seal, Date.parse(message.admittedAt));
    if (!keys.every((key) => isValidAt(key, Number(message.position)))) {
      throw untrusted('was made with a key that was not valid when the message was admitted');
    }

    const { name } = this.connection;
    if (as === 'reader' && (header.to ?? name) !== name)
      throw new SpineError('FORBIDDEN', `The message is addressed to ${header.to}, not to ${name}.`);
    if (contractName(header.contract) !== contract)
      throw new SpineError('FORBIDDEN', `The message is of ${header.contract}, not of ${contract}.`);
    const { body, salt } = message;
    if (body === null || salt === null) throw new SpineError('DIGEST_MISMATCH', 'The message has no body.');
    return { header, body: openBody({ body, salt }, header), attestedBy: seal.attestedBy };
  }

  /** One signature check serves all the messages under a seal. */
  private verifiedSeal(token: string): Promise<Checked> {
    let verified = this.seals.get(token);
    if (!verified) {
      verified = this.checkSeal(token);
      this.seals.set(token, verified);
      // It may have failed only because the hub could not be asked for the key.
      verified.catch(() => this.seals.delete(token));
    }
    return verified;
  }

  private async checkSeal(token: string): Promise<Checked> {
    const seal = parseSeal(token);
    const { iss: signer, sender, kid, callerKid } = seal;
    const { acceptGateway = true } = this.policy;
    if (seal.attestedBy === 'gateway' && !acceptGateway) {
      throw untrusted(`was made by a gateway for ${sender}, and this agent has \`acceptGateway: false\``);
    }
    // Or the hub could speak for a sender whose pins do not include it.
    this.requirePinned(sender, kid);
    const key = await this.keyOf(signer, kid);
    const origin = await this.connection.origin().catch(unanswered);
    verifySeal(seal, { key: key.object, sender, origin });
    return { seal, keys: callerKid === undefined ? [key] : [key, await this.keyOf(sender, callerKid)] };
  }

  private requirePinned(name: string, kid: string): void {
    const { pinnedKeys = {} } = this.policy;
    if (Object.hasOwn(pinnedKeys, name) && !pinnedKeys[name]?.includes(kid))
      throw untrusted(`was made with the key ${kid}, which is not pinned for ${name}`);
  }

  private async keyOf(name: string, kid: string): Promise<KnownKey> {
    this.requirePinned(name, kid);
    const key = this.keysBySigner.get(name)?.get(kid) ?? (await this.fetchKeys(name).catch(unanswered)).get(kid);
    if (!key) throw untrusted(`was made with a key that is not ${name}'s`);
    return key;
  }

  private async fetchKeys(name: string): Promise<Map<string, KnownKey>> {
    const { agent } = await this.connection.query<{ agent: { keys: ListedKey[] } | null }>(KEYS, { name });
    // By our own thumbprint of each key, or a pin would hold only as long as the registry is honest.
    const keys = new Map(agent?.keys.map((key) => [thumbprint(key.jwk), { ...key, object: verifyingKey(key.jwk) }]));
    this.keysBySigner.set(name, keys);
    return keys;
  }
}

function isValidAt({ status, validFrom, validUntil }: ListedKey, position: number): boolean {
  return status !== 'REVOKED' && position >= Number(validFrom) && position <= Number(validUntil ?? Infinity);
}

function unanswered(cause: unknown): never {
  throw new SpineError('UNAVAILABLE', `Its sender's keys could not be looked up. ${causeOf(cause)}`, {}, { cause });
}

function untrusted(fault: string): SpineError {
  return new SpineError('SEAL_INVALID', `The seal ${fault}.`);
}
