import type { KeyObject } from 'node:crypto';
import { on, perRegistry, type Projection, type Reaction, type Registry, Table } from '#log';
import { type PublicJwk, verifyingKey } from '#protocol';
import { keyAdded, keyRetired, keyRevoked } from './events.js';

export type KeyStatus = 'ACTIVE' | 'RETIRED' | 'REVOKED';

export interface Key {
  kid: string;
  principal: string;
  jwk: PublicJwk;
  status: KeyStatus;
  validFrom: number;
  /** The position of the event that first ended it. */
  validUntil: number | null;
}

export const keys = new Table<Key, 'kid'>({
  name: 'keys',
  kind: 'registry',
  key: ['kid'],
  columns: { kid: 'text', principal: 'text', jwk: 'json', status: 'text', validFrom: 'bigint', validUntil: 'bigint' },
});

function ending(event: typeof keyRetired, status: KeyStatus): Reaction {
  return on(event, {
    evolve: (view, { data, position }) => {
      const key = view.require(keys, data);
      view.put(keys, { ...key, status, validUntil: key.validUntil ?? position });
    },
  });
}

export const keysProjection: Projection = {
  tables: [keys],
  reactions: [
    on(keyAdded, {
      evolve: (view, { data, position }) =>
        view.put(keys, { ...data, status: 'ACTIVE', validFrom: position, validUntil: null }),
    }),
    ending(keyRetired, 'RETIRED'),
    ending(keyRevoked, 'REVOKED'),
  ],
};

const keysByPrincipal = perRegistry((registry) => {
  const index = new Map<string, Key[]>();
  for (const key of registry.rows(keys).sort((a, b) => a.validFrom - b.validFrom)) {
    index.set(key.principal, [...(index.get(key.principal) ?? []), key]);
  }
  return index;
});

/** Every key that a principal has had, oldest first. */
export function keysOf(registry: Registry, principal: string): readonly Key[] {
  return keysByPrincipal(registry).get(principal) ?? [];
}

const keyObjects = new WeakMap<Key, KeyObject>();

/** The same object each time, since making one is slow, and jose keeps its prepared form by identity. */
export function keyObjectOf(key: Key): KeyObject {
  let object = keyObjects.get(key);
  if (!object) keyObjects.set(key, (object = verifyingKey(key.jwk)));
  return object;
}
