// The record of a whole run. It is the screen's one large read, so nothing else there waits for it.
import { graphql, type ResultOf } from '../api/graphql.js';
import { ask } from '../api/request.js';
import { type Reading, useReading } from '../api/use-hub.js';
import { ATTEMPT } from '../message/attempts.js';

const HISTORY = graphql(
  `
    query RunHistory($id: ID!) {
      asOf {
        at
        run(id: $id) {
          used {
            hops
            timeMs
          }
          messages {
            id
            sender
            contract
            admittedAt
            deliveries {
              reader
              state
              holds
            }
          }
          attempts {
            ...AttemptFacts
          }
          rulings {
            messageId
            action
            outcome
            policy
            rules
          }
          signers {
            byToken
            messageIds
            key {
              kid
              principal
              status
            }
          }
        }
      }
      turns: events(
        run: $id
        first: 10000
        types: [
          "approval.requested"
          "approval.closed"
          "delivery.dead-lettered"
          "delivery.cancelled"
          "delivery.redriven"
          "delivery.escalated"
          "delivery.reassigned"
          "hold.placed"
          "hold.lifted"
        ]
      ) {
        type
        at
        data
      }
    }
  `,
  [ATTEMPT],
);

export type History = ResultOf<typeof HISTORY>;

/** `via` is any message of the run that the viewer may see. */
export function useHistory(runId: string, via: string): Reading<History> {
  return useReading(['history', runId], (signal) => ask(HISTORY, { id: via }, signal));
}
