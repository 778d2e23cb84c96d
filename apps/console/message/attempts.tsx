import type { ReactNode } from 'react';
import { graphql, type ResultOf } from '../api/graphql.js';
import { duration } from '../ui/format.js';
import { AgentLink, EventLink, State, Time, Words } from '../ui/values.js';

export const ATTEMPT = graphql(`
  fragment AttemptFacts on Attempt {
    messageId
    reader
    attempt
    position
    claimedAt
    endedAt
    outcome
    reason
  }
`);

export type Attempt = ResultOf<typeof ATTEMPT>;

export function Attempts({ of }: { of: readonly Attempt[] }): ReactNode {
  if (of.length === 0) return <p className="quiet">No reader has claimed it.</p>;
  return (
    <ol className="entries" aria-label="Attempts">
      {of.map(({ reader, attempt, position, claimedAt, endedAt, outcome, reason }) => (
        <li key={position}>
          <span>
            Attempt {attempt} by <AgentLink name={reader} /> <State of={outcome ?? 'WORKING'} />
          </span>
          <span className="quiet">
            <Time at={claimedAt} />
            {endedAt && `, for ${duration(Date.parse(endedAt) - Date.parse(claimedAt))}`} ·{' '}
            <EventLink position={position} />
          </span>
          {reason !== null && <Words>{reason}</Words>}
        </li>
      ))}
    </ol>
  );
}
