import { clientId, generateKeyFile, type KeyFile, publicHalf } from '#protocol';
import { type Agent, type Client, connect, manifestOf } from '#sdk';
import { freshNamespace, type RunningHub, sharedHub } from './hub.js';
import { atEnd } from './scratch.js';

export interface Spine {
  hub: RunningHub;
  namespace: string;
  admin: Client;
  adminKey: KeyFile;
  /** Makes a key for a registered principal. */
  keyFor: (name: string) => Promise<KeyFile>;
  /** Registers the agents and starts them. They stop when the test file ends. */
  run: (...agents: Agent[]) => Promise<void>;
  /** Each delivery of a message. */
  deliveriesOf: (id: string) => Promise<{ reader: string | null; state: string; attempts: number }[]>;
  /** The events of one type, oldest first. */
  events: (type: string) => Promise<{ position: string; actor: string; data: any }[]>;
}

/** A namespace of its own for one test, reached through the SDK. */
export async function freshSpine(on?: RunningHub): Promise<Spine> {
  const hub = on ?? (await sharedHub());
  const { namespace, adminKey } = await freshNamespace(hub);
  const admin = connect({ url: hub.url, key: adminKey });
  const keyFor = async (name: string) => {
    const key = generateKeyFile(clientId(namespace, name));
    await admin.request('mutation ($name: String!, $jwk: JSON!) { addKey(principal: $name, jwk: $jwk) { kid } }', {
      name,
      jwk: publicHalf(key),
    });
    return key;
  };
  return {
    hub,
    namespace,
    admin,
    adminKey,
    keyFor,
    run: async (...agents) => {
      await admin.apply(manifestOf(...agents));
      for (const agent of agents) {
        await agent.start({ url: hub.url, key: await keyFor(agent.name) });
        atEnd(() => agent.stop());
      }
    },
    deliveriesOf: async (id) =>
      (
        await admin.request<any>('query ($id: ID!) { message(id: $id) { deliveries { reader state attempts } } }', {
          id,
        })
      ).message.deliveries,
    events: async (type) =>
      (
        await admin.request<any>(
          'query ($type: String!) { events(types: [$type], first: 10000) { position actor data } }',
          {
            type,
          },
        )
      ).events,
  };
}
