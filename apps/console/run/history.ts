// The record of a whole run. It is the screen's one large read, so nothing else there waits for it.
import { graphql, type ResultOf } from '../api/graphql.js';
import { type Reading, useHub } from '../api/use-hub.js';
import { ATTEMPT } from '../message/attempts.js';

const HISTORY = graphql(
  `
    query RunHistory($id: ID!) {
      asOf {
        run(id: $id) {
          used {
            hops
          }
          messages {
            id
            sender
            contract
            admittedAt
            deliveries {
              reader
              state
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

/** `id` is that of the run's first message. */
export function useHistory(id: string): Reading<History> {
  return useHub(HISTORY, { id });
}
