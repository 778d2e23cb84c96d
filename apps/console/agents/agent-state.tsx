import type { ReactNode } from 'react';
import { graphql, type ResultOf } from '../api/graphql.js';
import { Ago, Several, State, Time } from '../ui/values.js';

export const AGENT_STATE = graphql(`
  fragment AgentState on Agent {
    name
    team
    retired
    deprecation {
      sunset
      replacement
    }
  }
`);

type Agent = ResultOf<typeof AGENT_STATE>;
type Pauses = readonly { agent: string | null }[];

/** Empty for one that is simply in service. */
export function statesOf({ name, retired, deprecation }: Agent, pauses: Pauses): string[] {
  if (retired) return ['RETIRED'];
  return [...(pauses.some(({ agent }) => agent === name) ? ['PAUSED'] : []), ...(deprecation ? ['DEPRECATED'] : [])];
}

export function AgentStates({ agent, pauses }: { agent: Agent; pauses: Pauses }): ReactNode {
  return (
    <Several none="">
      {statesOf(agent, pauses).map((state) => (
        <State key={state} of={state} />
      ))}
    </Several>
  );
}

/** Of an agent, or of a version of a contract. */
export function DeprecationNotice({
  of: { sunset, replacement },
  children,
}: {
  of: NonNullable<Agent['deprecation']>;
  children?: ReactNode;
}): ReactNode {
  return (
    <p className="notice" data-tone="warn">
      <span>
        Deprecated{replacement && ` in favour of ${replacement}`}. Sunset: <Time at={sunset} />, <Ago at={sunset} />.{' '}
        {children}
      </span>
    </p>
  );
}
