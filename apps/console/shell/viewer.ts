import { createContext, use } from 'react';
import { graphql, type ResultOf } from '../api/graphql.js';

export const ME = graphql(`
  query Me {
    me {
      name
      namespace
      assignments {
        role
        teams
      }
      person {
        displayName
        email
      }
    }
  }
`);

export type Me = ResultOf<typeof ME>['me'];

/** Only to leave out what would be refused. The hub decides. */
const ROLES_FOR = {
  observe: ['admin', 'architect', 'auditor', 'responder'],
  readBodies: ['admin', 'auditor'],
  approve: ['admin', 'approver'],
  respond: ['admin', 'responder'],
};

export type Permission = keyof typeof ROLES_FOR;

export const Viewer = createContext<Me | undefined>(undefined);

/** Whether the viewer has a permission on one of `teams` or, without those, on any team. */
export function useMay(permission: Permission, teams?: readonly string[]): boolean {
  return (use(Viewer)?.assignments ?? []).some(
    ({ role, teams: covered }) =>
      ROLES_FOR[permission].includes(role) && (!teams || !covered || covered.some((team) => teams.includes(team))),
  );
}
