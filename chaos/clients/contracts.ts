import { type Contract, contract, type ContractOptions } from 'shared-spine/sdk';
import { z } from 'zod';
import type { Terms } from '../checker/index.js';

export const TEAM = 'chaos';
export const LEASE_MS = 2000;

const HOPS = 5;
const MESSAGES = 8;

const schema = z.object({
  label: z.string(),
  /** How long its handler takes. */
  workMs: z.int().optional(),
  /** How many attempts at it throw. */
  failures: z.int().optional(),
});
export type Work = z.infer<typeof schema>;
export type WorkContract = Contract<typeof schema>;

const common = { owner: TEAM, schema, lease: `${LEASE_MS}ms`, retry: { attempts: 10, backoff: '20ms' } };
const plain = (name: string, terms?: Partial<ContractOptions<typeof schema>>): WorkContract =>
  contract(`chaos.${name}`, 1, { ...common, ...terms });

export const Order = plain('order');
export const Parcel = plain('parcel');
export const Notice = plain('notice');
export const Poison = plain('poison', { retry: { attempts: 3, backoff: '20ms' } });
export const Payout = plain('payout');
export const Chain = plain('chain', { budget: { hops: HOPS } });
export const Tree = plain('tree', { budget: { messages: MESSAGES } });

const Answer = contract('chaos.answer', 1, common);
export const Quote = contract('chaos.quote', 1, { ...common, reply: Answer });
export const Price = contract('chaos.price', 1, { ...common, reply: Answer });

export const PAYOUT_RULE = { name: 'every-payout', contract: Payout.name, when: 'true' };

/** What the checker holds the log to. It is stated here, since the hub's own account of it is under test. */
export const TERMS: Terms = {
  [Order.ref]: { readers: ['packer', 'clerk'] },
  [Parcel.ref]: { readers: ['shipper'] },
  [Notice.ref]: { readers: ['clerk'] },
  [Poison.ref]: { readers: ['clerk'] },
  [Payout.ref]: { readers: ['shipper'], needsApproval: true },
  [Chain.ref]: { readers: ['echo'], budget: { hops: HOPS } },
  [Tree.ref]: { readers: ['echo'], budget: { messages: MESSAGES } },
  [Quote.ref]: { readers: ['broker'], isTask: true },
  [Price.ref]: { readers: ['pricer'], isTask: true },
  [Answer.ref]: { readers: [] },
};
