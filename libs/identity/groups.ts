import { isDeepStrictEqual } from 'node:util';
import { on, type Projection, type Recorder, Table } from '#log';
import type { GroupEntry, Issue, Role } from '#protocol';
import { groupMapped, groupRetired } from './events.js';

/** What the members of one of the identity provider's groups may do. */
export interface Group {
  name: string;
  roles: Role[];
  /** Null covers all teams. */
  teams: string[] | null;
  retired: boolean;
}

export const groups = new Table<Group, 'name'>({
  name: 'groups',
  kind: 'registry',
  key: ['name'],
  columns: { name: 'text', roles: 'json', teams: 'json', retired: 'boolean' },
});

export const groupsProjection: Projection = {
  tables: [groups],
  reactions: [
    on(groupMapped, { evolve: (view, { data }) => view.put(groups, { ...data, retired: false }) }),
    on(groupRetired, {
      evolve: (view, { data }) => view.put(groups, { ...view.require(groups, data), retired: true }),
    }),
  ],
};

/** Appends what the entry changes, and returns what is wrong with it, by pointers into the entry. */
export function registerGroup(recorder: Recorder, { name, roles, teams, retired }: GroupEntry): Issue[] {
  const current = recorder.view.get(groups, { name });
  if (!retired || !current) {
    // A mistyped name must not pass for having taken a group's roles away.
    if (roles.length === 0 && retired) return [{ path: '/name', message: 'is not a mapped group' }];
    if (roles.length === 0) return [{ path: '/roles', message: 'must name at least one role' }];
    const declared = { name, roles, teams: teams ?? null };
    if (!isDeepStrictEqual(current, { ...declared, retired: false })) recorder.append(groupMapped, declared);
  }
  if (retired && !current?.retired) recorder.append(groupRetired, { name });
  return [];
}
