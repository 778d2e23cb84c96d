// What the map reads. The declarations come apart from the traffic, so the graph is there before a long count ends.
import { useMemo } from 'react';
import { graphql, type ResultOf } from '../api/graphql.js';
import { ask } from '../api/request.js';
import { type Reading, useHub, useReading } from '../api/use-hub.js';
import { AGENT_STATE } from '../agents/agent-state.js';
import { boundsOf, type Period } from '../ui/period.js';
import { BACKLOG, joinSeams, type Seam, TRAFFIC } from './seams.js';

const PRESENT = graphql(
  `
    query PresentMap {
      agents {
        ...AgentState
      }
      pauses {
        agent
      }
      declaredSeams {
        sender
        reader
        contract
      }
    }
  `,
  [AGENT_STATE],
);
const PAST = graphql(
  `
    query PastMap($at: DateTime!) {
      asOf(time: $at) {
        agents {
          ...AgentState
        }
        pauses {
          agent
        }
        declaredSeams {
          sender
          reader
          contract
        }
      }
    }
  `,
  [AGENT_STATE],
);

const DEPENDENTS = graphql(`
  query Dependents($agent: String!) {
    dependents(agent: $agent) {
      agent
      team
      relation
      depth
      path
      breaks
      standIns
      declared
      queued
    }
  }
`);
const PAST_DEPENDENTS = graphql(`
  query PastDependents($agent: String!, $at: DateTime!) {
    asOf(time: $at) {
      dependents(agent: $agent) {
        agent
        team
        relation
        depth
        path
        breaks
        standIns
        declared
      }
    }
  }
`);

export type Declarations = ResultOf<typeof PRESENT>;
export type Dependent = ResultOf<typeof PAST_DEPENDENTS>['asOf']['dependents'][number] & { queued?: number };

export interface MapData {
  declarations: Reading<Declarations>;
  traffic: Reading<unknown>;
  /** A past moment has none. */
  backlog: Reading<unknown> | undefined;
  seams: Seam[];
}

/** `at` is a past moment, which has no backlog. */
export function useMap(period: Period, at: string | undefined): MapData {
  const isFixed = at !== undefined;
  const declarations = useReading(
    ['declarations', at],
    async (signal) => (isFixed ? (await ask(PAST, { at }, signal)).asOf : ask(PRESENT, {}, signal)),
    { isFixed },
  );
  const traffic = useReading(['traffic', period.key, at], (signal) => ask(TRAFFIC, boundsOf(period, at), signal), {
    isFixed,
  });
  const backlog = useHub(BACKLOG, {}, { enabled: !isFixed });

  const [declared, passed, waiting] = [
    declarations.data?.declaredSeams,
    traffic.data?.traffic,
    isFixed ? undefined : backlog.data?.backlog,
  ];
  return {
    declarations,
    traffic,
    backlog: isFixed ? undefined : backlog,
    seams: useMemo(() => joinSeams(declared ?? [], passed, waiting), [declared, passed, waiting]),
  };
}

export function useDependents(agent: string | undefined, at: string | undefined): Reading<Dependent[]> {
  const read = async (signal: AbortSignal): Promise<Dependent[]> => {
    const asked = { agent: agent ?? '' };
    return (
      at === undefined
        ? await ask(DEPENDENTS, asked, signal)
        : (await ask(PAST_DEPENDENTS, { ...asked, at }, signal)).asOf
    ).dependents;
  };
  return useReading(['dependents', agent, at], read, { enabled: agent !== undefined, isFixed: at !== undefined });
}
