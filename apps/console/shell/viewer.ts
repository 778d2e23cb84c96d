import { createContext, use } from 'react';
import { graphql, type ResultOf } from '../api/graphql.js';
import { useHub } from '../api/use-hub.js';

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
  return may(use(Viewer), permission, teams);
}

function may(me: Me | undefined, permission: Permission, teams?: readonly string[]): boolean {
  return (me?.assignments ?? []).some(
    ({ role, teams: covered }) =>
      ROLES_FOR[permission].includes(role) && (!teams || !covered || covered.some((team) => teams.includes(team))),
  );
}

const TEAMS = graphql(`
  query Teams {
    agents {
      name
      team
    }
  }
`);

/** Tells whether the viewer is a responder for the team of one of some agents. */
export function useRespondsFor(): (...agents: (string | null | undefined)[]) => boolean {
  const me = use(Viewer);
  const isLimited = may(me, 'respond') && !may(me, 'respond', []);
  const known = useHub(TEAMS, {}, { enabled: isLimited, isFixed: true }).data?.agents ?? [];
  return (...agents) =>
    may(
      me,
      'respond',
      known.filter(({ name }) => agents.includes(name)).map(({ team }) => team),
    );
}
