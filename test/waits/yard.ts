import type { RunningHub } from '../harness/hub.js';
import { type Delivery, type RawClient, Refusal } from '../protocol/raw-client.js';
import type { Draft, Members } from '../protocol/raw-wire.js';
import { contract, scene } from '../protocol/scene.js';

export const SHIFT = 'shift@1';
export const LIFT = 'lift@1';
export const LIFTED = 'lifted@1';
export const ENTRY = 'entry@1';
export const POSTING = 'posting@1';
export const CREW = ['ann', 'bob', 'cy', 'di', 'ed'] as const;

/** foreman sends SHIFT and the ordered ENTRY to the crew, who ask each other for LIFT and the ordered POSTING. */
export function yardEntries(shiftTerms: Members = {}) {
  const member = { reads: [SHIFT, LIFT, ENTRY, POSTING], sends: [LIFT, ENTRY, POSTING] };
  return {
    contracts: [
      contract(SHIFT, shiftTerms),
      contract(LIFT, { reply: LIFTED }),
      contract(LIFTED),
      contract(ENTRY, { ordered: true }),
      contract(POSTING, { reply: LIFTED, ordered: true }),
    ],
    agents: {
      foreman: { sends: [SHIFT, ENTRY, POSTING] },
      ann: member,
      bob: member,
      cy: member,
      di: member,
      ed: { ...member, team: 'night' },
    },
    operators: { nights: { roles: ['responder'], teams: ['night'] } },
  };
}

export async function yard(shiftTerms: Members = {}, hub?: RunningHub) {
  const clients = await scene(yardEntries(shiftTerms), hub);
  return { ...clients, atWork: (agent: RawClient, draft?: Partial<Draft>) => atWork(clients.foreman, agent, draft) };
}

export async function atWork(foreman: RawClient, agent: RawClient, draft: Partial<Draft> = {}): Promise<Handler> {
  await foreman.send({ contract: SHIFT, to: agent.name, ...draft });
  return handling(agent);
}

export async function handling(agent: RawClient): Promise<Handler> {
  return new Handler(agent, await agent.take());
}

/** An agent with one lease. */
export class Handler {
  readonly id: string;
  readonly lease: string;

  constructor(
    readonly agent: RawClient,
    readonly delivery: Delivery,
  ) {
    this.id = delivery.message.id;
    this.lease = delivery.lease;
  }

  /** Asks and does not wait. */
  async lock(...names: string[]): Promise<number | null> {
    return this.poll(names, 0);
  }

  async waitFor(...names: string[]): Promise<number | null> {
    return this.poll(names, 50_000);
  }

  unlock(...names: string[]): Promise<boolean> {
    return this.agent.mutate('unlock', { lease: this.lease, names });
  }

  request(draft: Draft): Promise<string> {
    return this.agent.send({ parents: [this.id], ...draft }, this.lease);
  }

  finish(...drafts: Draft[]): Promise<string[]> {
    return this.agent.finish(this.delivery, ...drafts);
  }

  reply(): Promise<string[]> {
    return this.finish({ contract: LIFTED, replyTo: this.id });
  }

  private async poll(names: string[], waitMs: number): Promise<number | null> {
    const query = `mutation ($lease: ID!, $names: [String!]!, $waitMs: Int!) {
      lock(lease: $lease, names: $names, waitMs: $waitMs)
    }`;
    const token = await this.agent.ask(query, { lease: this.lease, names, waitMs });
    return token === null ? null : Number(token);
  }
}

export function locksSeenBy(operator: RawClient, fields = 'name agent', args = 'first: 1000'): Promise<any[]> {
  return operator.ask(`{ locks(${args}) { ${fields} } }`);
}

export async function refusalOf(call: Promise<unknown>): Promise<Refusal> {
  const outcome = await call.catch((error) => error);
  if (outcome instanceof Refusal) return outcome;
  throw new Error(`Expected a refusal, and got ${String(outcome)}.`);
}

/** The last priority that each message inherited. */
export async function inherited(admin: RawClient): Promise<Record<string, number>> {
  const events = await admin.events('types: ["delivery.prioritised"]');
  return Object.fromEntries(events.map(({ data }) => [data.id, data.priority]));
}
