import { vi } from 'vitest';
import { type Client, connect } from '#sdk';
import type { RunningHub } from '../harness/hub.js';
import { freshSpine, type Spine } from '../harness/spine.js';

export const until = (holds: () => unknown): Promise<unknown> => vi.waitFor(holds, { timeout: 60_000 });

export interface Office extends Spine {
  as: (name: string) => Promise<Client>;
  /** Publishes what nobody reads, and returns the id of the dead letter. */
  fail: (sender: 'seller' | 'packer', contract?: string) => Promise<string>;
  inbox: (client?: Client) => Promise<any[]>;
  webhooks: (client?: Client) => Promise<any[]>;
}

/** Two teams whose messages have no reader, and a third that only owns a contract. */
export async function freshOffice(on?: RunningHub | Spine): Promise<Office> {
  const spine = on && 'admin' in on ? on : await freshSpine(on);
  await spine.admin.apply({
    contracts: [
      { name: 'order', version: 1, owner: 'sales', schema: true },
      { name: 'parcel', version: 1, owner: 'depot', schema: true },
      { name: 'memo', version: 1, owner: 'legal', schema: true },
    ],
    agents: [
      { name: 'seller', team: 'sales', sends: ['order@1', 'memo@1'] },
      { name: 'packer', team: 'depot', sends: ['parcel@1'] },
    ],
    operators: [
      { name: 'sales-admin', roles: ['admin'], teams: ['sales'] },
      { name: 'legal-desk', roles: ['responder'], teams: ['legal'] },
    ],
  });
  const as = async (name: string) => connect({ url: spine.hub.url, key: await spine.keyFor(name) });
  const senders = { seller: await as('seller'), packer: await as('packer') };
  return {
    ...spine,
    as,
    fail: async (sender, contract = sender === 'seller' ? 'order@1' : 'parcel@1') =>
      (await senders[sender].publish(contract, { note: 'private words' })).position,
    inbox: async (client = spine.admin) =>
      (await client.request<any>('{ inbox { id kind subject agent teams facts message { sender body } } }')).inbox,
    webhooks: async (client = spine.admin) =>
      (
        await client.request<any>(
          '{ webhooks { name origin teams groupForMs status failures lastError lastDeliveredAt } }',
        )
      ).webhooks,
  };
}
