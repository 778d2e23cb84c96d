import { on, type Projection, Table } from '#log';
import { namespaceRequested } from './events.js';

/** It gives a name to one key for good, so a creation that was cut short can be finished only with that key. */
export interface NamespaceRequest {
  name: string;
  /** The key of the first admin. */
  kid: string;
  actor: string;
  atMs: number;
}

export const namespaceRequests = new Table<NamespaceRequest, 'name'>({
  name: 'namespace_requests',
  kind: 'registry',
  key: ['name'],
  columns: { name: 'text', kid: 'text', actor: 'text', atMs: 'bigint' },
});

export const namespaceRequestsProjection: Projection = {
  tables: [namespaceRequests],
  reactions: [
    on(namespaceRequested, {
      evolve: (view, { data, actor, atMs }) => view.put(namespaceRequests, { ...data, actor, atMs }),
    }),
  ],
};
