import type { RunningHub } from '../harness/hub.js';
import type { RawClient } from '../protocol/raw-client.js';
import type { Members } from '../protocol/raw-wire.js';
import { contract, scene } from '../protocol/scene.js';

export const PAY = 'pay@1';

/** shop sends PAY to payer. `terms` are those of PAY. */
export function paymentEntries(terms: Members = {}) {
  return {
    contracts: [contract(PAY, terms)],
    agents: { shop: { sends: [PAY] }, payer: { team: 'finance', reads: [PAY] }, bystander: {} },
    operators: {
      oncall: { roles: ['responder'], teams: ['finance'] },
      outsider: { roles: ['responder'], teams: ['elsewhere'] },
      architect: { roles: ['architect'] },
    },
  };
}

export function payments(terms: Members = {}, hub?: RunningHub) {
  return scene(paymentEntries(terms), hub);
}

export function begin(client: RawClient, lease: string, effect: Members = {}): Promise<any> {
  const query = `mutation ($lease: ID!, $name: String! = "charge", $idempotent: Boolean! = false, $input: JSON) {
    beginEffect(lease: $lease, name: $name, idempotent: $idempotent, input: $input) { key done receipt }
  }`;
  return client.ask(query, { lease, ...effect });
}

export function end(client: RawClient, lease: string, key: string, receipt?: unknown): Promise<unknown> {
  const query =
    'mutation ($lease: ID!, $key: ID!, $receipt: JSON) { endEffect(lease: $lease, key: $key, receipt: $receipt) }';
  return client.ask(query, { lease, key, receipt });
}

export function resolve(
  client: RawClient,
  key: string,
  happened: boolean,
  receipt?: unknown,
  reason = 'Rang the bank.',
) {
  const query = `mutation ($key: ID!, $happened: Boolean!, $receipt: JSON, $reason: String!) {
    resolveEffect(key: $key, happened: $happened, receipt: $receipt, reason: $reason)
  }`;
  return client.ask(query, { key, happened, receipt, reason });
}

export async function effectsOf(client: RawClient, id: string, fields = 'state'): Promise<any[]> {
  return (await client.message(id, `effects { ${fields} }`)).effects;
}

export function doubts(client: RawClient, fields = 'subject'): Promise<any[]> {
  return client.ask(`{ inbox(kinds: [EFFECT_UNKNOWN]) { ${fields} } }`);
}
