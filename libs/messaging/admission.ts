// Every message enters the log through `Arrival.admit`, whichever transport or command carried it:
// authenticate, deduplicate, verify the seal, validate, check the parents, admit, route, append.
import { type Contract, contracts, requireContract, requireValidPayload, termsOf } from '#contracts';
import type { Access, Agent } from '#identity';
import { type Decision, isoTime, type Need } from '#log';
import {
  contractName,
  gather,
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
import { noteKey } from './business-keys.js';
import { arrivingFor, deliveries, type Delivery } from './deliveries.js';
import { keyOf, NOBODY } from './delivery-ref.js';
import { messagePublished, sealRecorded } from './events.js';
import type { Admission, Basis, Candidate, Hooks, Origin, Route } from './hooks.js';
import { knownMessage, needToKnow } from './known.js';
import type { PresentedLease } from './lease.js';
import { type Message, messages, seals } from './messages.js';
import type { VerifiedSeal } from './presented-seals.js';
import { requireAnswerable, routesOfReply, requireMayGetReply } from './replies.js';
import { queuesFor, readersFor, waiverHasLapsed } from './routing.js';
import { Settlement } from './settlement.js';

/** What the sender was doing, where it was handling another message. */
export interface Circumstances {
  /** The lease that a publish was made under. */
  lease?: PresentedLease | undefined;
  /** The delivery whose ack carries this message as an output. */
  acking?: Delivery;
  /** How many new messages that ack has admitted so far, not counting a reply. */
  earlierOutputs?: number;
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

  /** Who will get it, unless the rest of its admission decides otherwise. */
  get likelyReaders(): string[] {
    if (this.candidate instanceof SpineError) return [];
    const { registry, header } = this.candidate;
    return header.replyTo === undefined ? readersFor(registry, header.contract, header.to) : [];
  }

  needs(): Need[] {
    const { header, seal, candidate } = this;
    if (header instanceof SpineError) return [];
    const earlier = messages.row(header);
    if (seal instanceof SpineError || candidate instanceof SpineError) return [earlier];

    const parents = (header.parents ?? []).map((id) => needToKnow(id, this.access));
    return [earlier, seals.row(seal), ...parents, ...this.hooks.needsToAdmit(candidate)];
  }

  admit(decision: Decision, { lease, acking, earlierOutputs = 0 }: Circumstances = {}): Receipt {
    // Checked for a duplicate too, or an ack could put any earlier message on the record as its output.
    if (acking) requireOutputOf(acking, unwrap(this.header));
    const duplicate = this.deduplicate(decision);
    if (duplicate) return duplicate;

    const handled = acking ?? lease?.require(decision);
    const seal = unwrap(this.seal);
    requireSealed(this.wire.header, seal, decision.nowMs);
    const answered = requireAnswerable(unwrap(this.header), acking, this.access);
    const candidate = unwrap(this.candidate);
    const parents = this.checkParents(candidate, decision);
    const bases = gather(this.hooks.admit, (hook) => hook.restsOn?.(candidate, handled, decision));
    const marks = [...new Set(gather([...parents, ...bases, handled], (each) => each?.marks))];
    const origin = {
      parents,
      sources: sourcesAmong(bases, parents, handled),
      marks,
      handled,
      isOutput: acking !== undefined,
      earlierOutputs,
    };
    const admissions = gather(this.hooks.admit, (hook) => hook.admit?.(candidate, origin, decision));
    const holds = [...new Set(gather(admissions, (admission) => admission.holds))];
    const routes = answered ? routesOfReply(answered, holds) : this.route(candidate, holds, decision);
    return this.append({ candidate, seal, origin, answered, admissions, holds, routes }, decision);
  }

  private ownHeader(): Header {
    const header = parseHeader(this.wire.header);
    const { name } = this.access.caller;
    if (senderOf(header.id) === name) return header;
    throw new SpineError('MESSAGE_MALFORMED', `The header's id must start with its sender's name, "${name}:".`);
  }

  private deduplicate(decision: Decision): Receipt | undefined {
    const first = this.header instanceof SpineError ? undefined : decision.view.get(messages, this.header);
    if (!first) return undefined;
    // The first commit may have been cut off before a standby had it. This receipt waits for one that follows it.
    decision.pulse();
    const receipt = { id: first.id, position: String(first.position) };
    if (first.headerHash === sha256(this.wire.header)) return { ...receipt, duplicate: true };
    throw new SpineError('ID_CONFLICT', `${first.id} was admitted before, with another header. Use a new id.`, {
      receipt: { ...receipt, duplicate: false },
    });
  }

  private validate(header: Header): Candidate {
    const sender = this.access.requireAgent();
    const { registry } = this.access;
    // Whether it may send a reply follows from the task, so that is asked under the lock.
    const contract = header.replyTo ? registry.get(contracts, { ref: header.contract }) : this.sendable(header, sender);
    if (!contract) throw new SpineError('FORBIDDEN', `${header.contract} is not registered.`);
    const body = openBody(this.wire, header);
    requireValidPayload(contract, body.payload);
    return { sender, contract, header, body, registry };
  }

  private sendable({ contract: ref }: Header, sender: Agent): Contract {
    if (!this.access.maySend(ref)) {
      throw new SpineError('FORBIDDEN', `${sender.name} may not send ${ref}. ${remedyForSending(sender, ref)}`);
    }
    const contract = requireContract(this.access.registry, ref);
    if (contract.retired) throw new SpineError('FORBIDDEN', `${ref} is retired. Send a version that is in use.`);
    if (contract.reply !== null) requireMayGetReply(this.access.registry, sender.name, contract.reply);
    return contract;
  }

  private checkParents({ header, sender: { name } }: Candidate, { view }: Decision): Message[] {
    return (header.parents ?? []).map((id) => {
      const parent = knownMessage(view, id, this.access);
      if (parent) return parent;
      const fault = `The parent ${id} is not a message that ${name} sent, claimed or got as a reply.`;
      throw new SpineError('PARENT_UNKNOWN', fault, { parent: id });
    });
  }

  private route(candidate: Candidate, holds: string[], decision: Decision): readonly Route[] {
    const queues = queuesFor(candidate.registry, candidate.contract, candidate.header.to);
    const declared: readonly Route[] = queues.map((reader) => ({ reader, holds }));
    return this.hooks.route.reduce((routes, hook) => hook.route?.(candidate, routes, decision) ?? routes, declared);
  }

  private append(
    { candidate, seal, origin, answered, admissions, holds, routes }: Passed,
    decision: Decision,
  ): Receipt {
    const { view, nowMs } = decision;
    const { header, registry } = candidate;
    const { id, contract } = header;
    const [first] = origin.parents;
    const terms = termsOf(candidate.contract);
    const task = candidate.contract.reply !== null || undefined;
    // A task always has its delivery, since that is how its requester learns that nobody reads it.
    const unread = !answered && routes.length === 0 && (task ?? terms.requireReader);
    const queued = (unread ? [{ reader: NOBODY, holds }] : routes).map((route) => ({
      reader: route.reader || null,
      holds: unlessEmpty(route.holds),
    }));
    const deadlineMs = header.deadlineMs ?? terms.deadlineMs;
    const deadlineAtMs = answered ? queued[0] && answered.deadlineAtMs : deadlineMs && nowMs + deadlineMs;
    const content = Buffer.from(this.wire.body);
    const { key } = candidate.body;
    if (key !== undefined) noteKey(content, key);

    const sealPosition = view.get(seals, seal)?.position ?? decision.append(sealRecorded, { token: seal.token });
    const position = decision.append(
      messagePublished,
      {
        id,
        contract,
        header: this.wire.header,
        seal: sealPosition,
        kid: seal.kid,
        callerKid: seal.callerKid,
        bytes: Buffer.byteLength(this.wire.header) + content.length,
        parents: origin.parents.map((parent) => parent.position),
        sources: unlessEmpty(origin.sources),
        references: Object.keys(candidate.body.references ?? {}).length || undefined,
        run: first?.run ?? decision.position + 1,
        hop: (first?.hop ?? 0) + 1,
        to: answered ? senderOf(answered.id) : header.to,
        keyed: key !== undefined || undefined,
        task,
        replyTo: answered?.message,
        priority: Math.max(header.priority ?? 0, origin.handled?.priority ?? 0) || undefined,
        deadline: deadlineAtMs ? isoTime(deadlineAtMs) : undefined,
        marks: unlessEmpty(marksOf(origin, admissions)),
        grant: admissions.some(({ issuesGrant }) => issuesGrant) ? decision.position + 1 : (first?.grant ?? undefined),
        policy: admissions.find(({ policy }) => policy)?.policy,
        deliveries: queued,
      },
      { salt: Buffer.from(this.wire.salt, 'base64url'), content },
    );

    const rows = queued.map(({ reader }) => view.require(deliveries, keyOf({ message: position, reader, task })));
    const { sender, body } = candidate;
    const message = view.require(messages, header);
    const admitted = { sender, contract: candidate.contract, header, body, registry, message, deliveries: rows };
    for (const admission of admissions) admission.record?.(admitted);
    for (const hook of this.hooks.admit) hook.admitted?.(admitted, origin, decision);
    for (const row of rows.filter(({ reader }) => unread || waiverHasLapsed(registry, contract, reader, nowMs))) {
      const settlement = new Settlement(decision, registry, this.hooks);
      settlement.deadLetter(view.require(deliveries, row), unread ? 'NO_READER' : 'INCOMPATIBLE');
    }
    return { id, position: String(position), duplicate: false };
  }
}

/** What the steps before the last have found. */
interface Passed {
  candidate: Candidate;
  seal: VerifiedSeal;
  origin: Origin;
  /** The task that it is the reply to. */
  answered: Delivery | undefined;
  admissions: readonly Admission[];
  holds: readonly string[];
  routes: readonly Route[];
}

/** What is sent under a lease rests on the handled message, whether or not its sender says so. */
function sourcesAmong(bases: readonly Basis[], parents: readonly Message[], handled: Delivery | undefined): number[] {
  if (bases.length === 0 && (!handled || handled.message === parents[0]?.position)) return [];
  const positions = new Set(bases.map(({ position }) => position));
  if (handled) positions.add(handled.message);
  for (const { position } of parents) positions.delete(position);
  return [...positions];
}

function marksOf(origin: Origin, admissions: readonly Admission[]): string[] {
  const cleared = gather(admissions, ({ clears = [] }) => clears);
  const kept = origin.marks.filter((mark) => !cleared.includes(mark));
  return [...new Set([...kept, ...gather(admissions, ({ marks = [] }) => marks)])];
}

function requireOutputOf(acked: Delivery, { parents }: Header): void {
  if (parents?.[0] === acked.id) return;
  throw new SpineError('MESSAGE_MALFORMED', `An output's first parent must be the acked message, ${acked.id}.`);
}

/** An empty list is left out of the event, where it would be stored a million times. */
function unlessEmpty<Item>(list: readonly Item[]): Item[] | undefined {
  return list.length > 0 ? [...list] : undefined;
}

export function heraldsOf(arrivals: readonly Arrival[]): string[] {
  return [...new Set(gather(arrivals, ({ likelyReaders }) => likelyReaders))].map(arrivingFor);
}

export function sizeOf(wires: readonly WireMessage[]): number {
  return wires.reduce((bytes, { header, body }) => bytes + header.length + body.length, 0);
}

function remedyForSending({ sends }: Agent, ref: string): string {
  if (sends.includes(ref)) return "It is outside this token's scope.";
  const otherVersions = sends.filter((sent) => contractName(sent) === contractName(ref));
  return otherVersions.length > 0
    ? `Its \`sends\` in the manifest has ${otherVersions.join(' and ')}.`
    : 'Register the contract, and list it under `sends` in the manifest. A reply needs `replyTo` instead.';
}
