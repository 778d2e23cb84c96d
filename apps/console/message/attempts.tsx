import type { ReactNode } from 'react';
import { graphql, type ResultOf } from '../api/graphql.js';
import { useHub } from '../api/use-hub.js';
import { duration } from '../ui/format.js';
import { Section } from '../ui/screen.js';
import { Loaded } from '../ui/states.js';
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

const OF_RUN = graphql(
  `
    query Attempts($id: ID!) {
      asOf {
        run(id: $id) {
          attempts {
            ...AttemptFacts
          }
        }
      }
    }
  `,
  [ATTEMPT],
);

/** Those at one message, by one reader or by any. */
export function AttemptsAt({ messageId, reader }: { messageId: string; reader?: string | null }): ReactNode {
  const isAsked = (one: Attempt): boolean =>
    one.messageId === messageId && (reader === undefined || one.reader === reader);
  return (
    <Section title="Attempts">
      <Loaded reading={useHub(OF_RUN, { id: messageId })}>
        {({ asOf }) => <Attempts of={asOf.run?.attempts.filter(isAsked) ?? []} />}
      </Loaded>
    </Section>
  );
}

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
