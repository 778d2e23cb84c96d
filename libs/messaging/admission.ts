// Every message enters the log through `Arrival.admit`, whichever transport or command carried it:
// authenticate, deduplicate, verify the seal, validate, check the parents, admit, route, append.
import { requireContract, requireValidPayload, termsOf } from '#contracts';
import type { Access } from '#identity';
import type { Decision, Need } from '#log';
import {
  type Header,
  openBody,
  type Outcome,
  outcomeOf,
  parseHeader,
  type Receipt,
  requireSealed,
  senderOf,
  sha256,
  SpineError,
  unwrap,
  type WireMessage,
} from '#protocol';
import { deliveries, type Delivery, NOBODY } from './deliveries.js';
import { messagePublished, sealRecorded } from './events.js';
import type { Candidate, Hooks, Route } from './hooks.js';
import type { PresentedLease } from './lease.js';
import { type Message, messages, seals } from './messages.js';
import type { VerifiedSeal } from './presented-seals.js';
import { readersFor, waiverHasLapsed } from './routing.js';
import { Settlement } from './settlement.js';

/** What the sender was doing, where it was handling another message. */
export interface Circumstances {
  /** The lease that a publish was made under. */
  lease?: PresentedLease | undefined;
  /** The delivery whose ack carries this message as an output. */
  acking?: Delivery;
}

/**
 * One message on its way in. The slow checks run in the constructor, before the lock. Their refusals are kept until
 * `admit` reaches them, since a duplicate gets its receipt whatever else is wrong with it by now.
 */
export class Arrival {
  private readonly header: Outcome<Header>;
  private readonly candidate: Outcome<Candidate>;

  /** `access` is the authenticated sender. */
  constructor(
    private readonly wire: WireMessage,
    private readonly seal: Outcome<VerifiedSeal>,
    private readonly access: Access,
    private readonly hooks: Hooks,
  ) {
    this.header = outcomeOf(() => this.ownHeader());
    this.candidate = seal instanceof SpineError ? seal : outcomeOf(() => this.validate(unwrap(this.header)));
  }

  /** The contract that the header names, if it can be read. */
  get contract(): string | undefined {
    return this.header instanceof SpineError ? undefined : this.header.contract;
  }

  needs(): Need[] {
    const { header, seal, candidate } = this;
    if (header instanceof SpineError) return [];
    const earlier = messages.row(header);
    if (seal instanceof SpineError || candidate instanceof SpineError) return [earlier];

    const { name: reader } = candidate.sender;
    const parents = (header.parents ?? []).map((id) =>
      messages.row({ id }, ({ position, sender }) =>
        sender === reader ? [] : [deliveries.row({ message: position, reader })],
      ),
    );
    return [earlier, seals.row(seal), ...parents, ...this.hooks.needsToAdmit(candidate)];
  }

  admit(decision: Decision, { lease, acking }: Circumstances = {}): Receipt {
    // Checked for a duplicate too, or an ack could put any earlier message on the record as its output.
    if (acking) requireOutputOf(acking, unwrap(this.header));
    const duplicate = this.deduplicate(decision);
    if (duplicate) return duplicate;

    lease?.require(decision);
    const seal = unwrap(this.seal);
    requireSealed(this.wire.header, seal, decision.nowMs);
    const candidate = unwrap(this.candidate);
    const parents = this.checkParents(candidate, decision);
    const { holds, marks } = this.runAdmitHooks(candidate, parents, decision);
    const routes = this.route(candidate, holds, decision);
    return this.append({ candidate, seal, parents, marks, holds, routes }, decision);
  }

  private ownHeader(): Header {
    const header = parseHeader(this.wire.header);
    const { name } = this.access.caller;
    if (senderOf(header.id) === name) return header;
    throw new SpineError('MESSAGE_MALFORMED', `The header's id must start with its sender's name, "${name}:".`);
  }

  private deduplicate({ view }: Decision): Receipt | undefined {
    const first = this.header instanceof SpineError ? undefined : view.get(messages, this.header);
    if (!first) return undefined;
    const receipt = { id: first.id, position: String(first.position) };
    if (first.headerHash === sha256(this.wire.header)) return { ...receipt, duplicate: true };
    throw new SpineError('ID_CONFLICT', `${first.id} was admitted before, with another header. Use a new id.`, {
      receipt: { ...receipt, duplicate: false },
    });
  }

  private validate(header: Header): Candidate {
    const sender = this.access.requireAgent();
    if (!this.access.maySend(header.contract)) {
      const remedy = sender.sends.includes(header.contract)
        ? "It is outside this token's scope."
        : 'Register the contract, and list it under `sends` in the manifest.';
      throw new SpineError('FORBIDDEN', `${sender.name} may not send ${header.contract}. ${remedy}`);
    }
    const contract = requireContract(this.access.registry, header.contract);
    if (contract.retired)
      throw new SpineError('FORBIDDEN', `${contract.ref} is retired. Send a version that is in use.`);
    const body = openBody(this.wire, header);
    requireValidPayload(contract, body.payload);
    return { sender, contract, header, body };
  }

  private checkParents({ header, sender }: Candidate, { view }: Decision): Message[] {
    return (header.parents ?? []).map((id) => {
      const parent = view.get(messages, { id });
      if (parent?.sender === sender.name) return parent;
      // A peek, since a parent that arrived in this very batch had no position to load its delivery by.
      if (parent && view.peek(deliveries, { message: parent.position, reader: sender.name })?.claimedAtMs)
        return parent;
      throw new SpineError('PARENT_UNKNOWN', `The parent ${id} is not a message that ${sender.name} sent or claimed.`, {
        parent: id,
      });
    });
  }

  private runAdmitHooks(
    candidate: Candidate,
    parents: Message[],
    decision: Decision,
  ): { holds: string[]; marks: string[] } {
    const inherited = { parents, marks: [...new Set(parents.flatMap((parent) => parent.marks))] };
    const admissions = this.hooks.admit.map((hook) => hook.admit(candidate, inherited, decision));
    const cleared = admissions.flatMap(({ clears = [] }) => clears);
    const kept = inherited.marks.filter((mark) => !cleared.includes(mark));
    return {
      holds: [...new Set(admissions.flatMap(({ holds = [] }) => holds))],
      marks: [...new Set([...kept, ...admissions.flatMap(({ marks = [] }) => marks)])],
    };
  }

  private route(candidate: Candidate, holds: string[], decision: Decision): readonly Route[] {
    const { contract, to } = candidate.header;
    const declared: readonly Route[] = readersFor(this.access.registry, contract, to).map((reader) => ({
      reader,
      holds,
    }));
    return this.hooks.route.reduce((routes, hook) => hook.route(candidate, routes, decision), declared);
  }

  private append({ candidate, seal, parents, marks, holds, routes }: Admitted, decision: Decision): Receipt {
    const { id, contract, to } = candidate.header;
    const unread = routes.length === 0 && termsOf(candidate.contract).requireReader;
    const sealPosition =
      decision.view.get(seals, seal)?.position ?? decision.append(sealRecorded, { token: seal.token });
    const content = Buffer.from(this.wire.body);

    const position = decision.append(
      messagePublished,
      {
        id,
        contract,
        header: this.wire.header,
        seal: sealPosition,
        kid: seal.kid,
        bytes: Buffer.byteLength(this.wire.header) + content.length,
        parents: parents.map((parent) => parent.position),
        run: parents[0]?.run ?? decision.position + 1,
        hop: (parents[0]?.hop ?? 0) + 1,
        to,
        marks: unlessEmpty(marks),
        deliveries: (unread ? [{ reader: null, holds }] : routes).map((route) => ({
          reader: route.reader,
          holds: unlessEmpty(route.holds),
        })),
      },
      { salt: Buffer.from(this.wire.salt, 'base64url'), content },
    );
    const { registry } = this.access;
    const lapsed = routes.flatMap(({ reader }) =>
      waiverHasLapsed(registry, contract, reader, decision.nowMs) ? reader : [],
    );
    for (const reader of unread ? [NOBODY] : lapsed) {
      const delivery = decision.view.require(deliveries, { message: position, reader });
      new Settlement(decision, registry, this.hooks).deadLetter(delivery, unread ? 'NO_READER' : 'INCOMPATIBLE');
    }
    return { id, position: String(position), duplicate: false };
  }
}

interface Admitted {
  candidate: Candidate;
  seal: VerifiedSeal;
  parents: readonly Message[];
  marks: readonly string[];
  holds: readonly string[];
  routes: readonly Route[];
}

function requireOutputOf(acked: Delivery, { parents }: Header): void {
  if (parents?.[0] === acked.id) return;
  throw new SpineError('MESSAGE_MALFORMED', `An output's first parent must be the acked message, ${acked.id}.`);
}

/** An empty list is left out of the event, where it would be stored a million times. */
function unlessEmpty(list: readonly string[]): string[] | undefined {
  return list.length > 0 ? [...list] : undefined;
}

export function sizeOf(wires: readonly WireMessage[]): number {
  return wires.reduce((bytes, { header, body }) => bytes + header.length + body.length, 0);
}
