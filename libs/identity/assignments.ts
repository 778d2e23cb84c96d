import type { View } from '#log';
import type { Role } from '#protocol';
import { groups } from './groups.js';
import { people } from './people.js';
import type { Operator } from './principals.js';

/** One role, and where it holds. Roles and teams are never pooled: that would give each role on every team. */
export interface Assignment {
  role: Role;
  /** Null covers all teams. */
  teams: readonly string[] | null;
  /** The group that gives it. Null where the operator's own entry does. */
  group: string | null;
}

export function assignmentsOf(rows: Pick<View, 'get'>, operator: Operator): Assignment[] {
  const person = rows.get(people, operator);
  if (!person) return operator.roles.map((role) => ({ role, teams: operator.teams, group: null }));
  return person.groups.flatMap((name) => {
    const group = rows.get(groups, { name });
    return group?.retired === false ? group.roles.map((role) => ({ role, teams: group.teams, group: name })) : [];
  });
}
