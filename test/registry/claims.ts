import type { Break, ManifestInput } from '#protocol';
import { connect } from '#sdk';
import { freshSpine } from '../harness/spine.js';

export const FIELDS = {
  claimId: { type: 'string' },
  amountCents: { type: 'integer' },
  kind: { enum: ['water', 'fire'] },
};
export const CLAIM = { claimId: 'c-1', amountCents: 100, kind: 'fire' };

/** A version of the contract, with every field required but those named. */
export function version(number: number, properties: object = FIELDS, optional: string[] = [], more = {}) {
  const required = Object.keys(properties).filter((name) => !optional.includes(name));
  return { name: 'claim', version: number, owner: 'intake', schema: { type: 'object', properties, required }, ...more };
}

export const writer = (...versions: number[]) => ({
  name: 'extractor',
  team: 'intake',
  sends: versions.map((n) => `claim@${n}`),
});
export const reader = (name: string, fields: string[] | undefined, ...versions: number[]) => ({
  name,
  team: `${name}-team`,
  reads: versions.map((n) => ({ contract: `claim@${n}`, fields })),
});

const { amountCents, ...others } = FIELDS;
export const RENAMED = { ...others, totalCents: amountCents };
/** Breaks each reader of `amountCents`. */
export const BREAKING = { contracts: [version(2, RENAMED)], agents: [writer(1, 2)] };

/** One writer of version 1, and these readers. None of them is running. */
export async function seam(...readers: ReturnType<typeof reader>[]) {
  const spine = await freshSpine();
  const { admin } = spine;
  await admin.apply({ contracts: [version(1)], agents: [writer(1), ...readers] });
  const as = async (name: string) => connect({ url: spine.hub.url, key: await spine.keyFor(name) });
  return {
    ...spine,
    as,
    extractor: await as('extractor'),
    /** Applies a manifest that must be refused, checks that it changed nothing, and returns why. */
    refused: async (manifest: ManifestInput, override?: string): Promise<Break[]> => {
      const registry = '{ agents { name sends reads { contract } retired } contracts { name version retired } }';
      const before = JSON.stringify(await admin.request(registry));
      const error = await admin.apply(manifest, { override }).then(
        () => new Error('The manifest was applied.'),
        (refusal) => refusal,
      );
      if (error.code !== 'BREAKING_CHANGE') throw error;
      if (JSON.stringify(await admin.request(registry)) !== before)
        throw new Error('A refused manifest changed the registry.');
      return error.details.breaks;
    },
    deadLetters: async () => (await admin.request<any>('{ deadLetters { id reader reason } }')).deadLetters,
  };
}

/** Claims and acks all that waits for an agent, and returns the versions. */
export async function drain(client: ReturnType<typeof connect>, contracts?: string[]): Promise<string[]> {
  const { claim } = await client.request<any>(
    'mutation ($contracts: [String!]) { claim(max: 100, contracts: $contracts) { deliveries { lease message { contract } } } }',
    { contracts },
  );
  const acks = claim.deliveries.map(({ lease }: any) => ({ lease }));
  await client.request('mutation ($acks: [AckInput!]!) { ack(acks: $acks) { lease } }', { acks });
  return claim.deliveries.map(({ message }: any) => message.contract);
}
