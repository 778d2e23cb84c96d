import { onTestFinished } from 'vitest';
import { freshNamespace, type RunningHub, sharedHub } from '../harness/hub.js';
import { RawClient } from './raw-client.js';
import { generateKey, type KeyFile, type Members, publicHalf } from './raw-wire.js';

export const RAW = 'claims.raw@1';
export const EXTRACTED = 'claims.extracted@1';

/** A contract that takes any object. Its lease outlasts every test, and it retries at once. */
export function contract(ref: string, terms: Members = {}): Members {
  const [name, version] = ref.split('@');
  const usual = { owner: 'intake', schema: { type: 'object' }, lease: '10m', retry: { backoff: '0ms' } };
  return { name, version: Number(version), ...usual, ...terms };
}

export interface Entries<Agent extends string, Operator extends string> {
  contracts: Members[];
  agents: Record<Agent, Members>;
  operators?: Record<Operator, Members>;
}

/** A namespace of its own with these entries, and a signed-in client for each principal. The usual team is `intake`. */
export async function scene<Agent extends string, Operator extends string = never>(
  entries: Entries<Agent, Operator>,
  hub?: RunningHub,
) {
  hub ??= await sharedHub();
  return enter({ hub, ...(await freshNamespace(hub)) }, entries);
}

/** The same, in a namespace that exists. */
export async function enter<Agent extends string, Operator extends string = never>(
  { hub: { url }, namespace, adminKey }: { hub: RunningHub; namespace: string; adminKey: KeyFile },
  entries: Entries<Agent, Operator>,
) {
  const admin = await RawClient.signIn(url, adminKey);
  const { contracts, agents, operators = {} } = entries;
  const keys = new Map(Object.keys({ ...agents, ...operators }).map((n) => [n, generateKey(`${namespace}/${n}`)]));
  const listed = (principals: Record<string, Members>, usual: Members) =>
    Object.entries(principals).map(([name, own]) => ({ name, keys: [publicHalf(keys.get(name)!)], ...usual, ...own }));
  const manifest = { contracts, agents: listed(agents, { team: 'intake' }), operators: listed(operators, {}) };
  await admin.apply(manifest);

  const clients = await Promise.all([...keys].map(async ([name, key]) => [name, await RawClient.signIn(url, key)]));
  return { ...(Object.fromEntries(clients) as Record<Agent | Operator, RawClient>), admin, namespace, manifest, url };
}

/** intake sends RAW to extractor, which sends EXTRACTED to scorer. `terms` are those of RAW. */
export function pipeline(terms: Members = {}, hub?: RunningHub) {
  const schema = {
    type: 'object',
    properties: { claimId: { type: 'string' }, amountCents: { type: 'integer' }, note: { type: 'string' } },
  };
  return scene(
    {
      contracts: [contract(RAW, terms), contract(EXTRACTED, { schema })],
      agents: {
        intake: { sends: [RAW] },
        extractor: { reads: [RAW], sends: [EXTRACTED] },
        scorer: { team: 'risk', reads: [EXTRACTED] },
      },
    },
    hub,
  );
}

/** The same principal over a WebSocket, which closes when the test ends. */
export function connected(client: RawClient): RawClient {
  const twin = client.overSocket();
  onTestFinished(() => Promise.resolve(twin.socket!.dispose()).catch(() => {}));
  return twin;
}

/** The code that a call is refused with, or `ok`. */
export function codeOf(call: Promise<unknown>): Promise<string> {
  return call.then(
    () => 'ok',
    (error) => error.code ?? Promise.reject(error),
  );
}
