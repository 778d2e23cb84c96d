import type { ReactNode } from 'react';
import { graphql } from '../api/graphql.js';
import { ask } from '../api/request.js';
import { useHub } from '../api/use-hub.js';
import { Ancestry } from '../message/ancestry.js';
import { RECORD, RecordFacts } from '../message/record.js';
import { Action } from '../ui/action.js';
import { Empty, Loaded } from '../ui/states.js';

const PROPOSAL = graphql(
  `
    query Proposal($id: ID!) {
      recordVersion(id: $id) {
        ...RecordFacts
      }
    }
  `,
  [RECORD],
);
const CONFIRM = graphql(`
  mutation Confirm($id: ID!, $reason: String!) {
    confirmProposal(id: $id, reason: $reason) {
      state
    }
  }
`);
const REJECT = graphql(`
  mutation Reject($id: ID!, $reason: String!) {
    rejectProposal(id: $id, reason: $reason) {
      state
    }
  }
`);

export function ProposalDetail({ id, mayAct }: { id: string; mayAct: boolean }): ReactNode {
  return (
    <Loaded reading={useHub(PROPOSAL, { id })}>
      {({ recordVersion }) =>
        recordVersion ? (
          <>
            {mayAct && (
              <div className="actions">
                <Action
                  target={id}
                  label="Confirm"
                  look="primary"
                  explanation="It becomes canonical memory, which agents recall and rely on."
                  act={(reason) => ask(CONFIRM, { id, reason }).then(() => 'Confirmed.')}
                />
                <Action
                  target={id}
                  label="Reject"
                  look="danger"
                  explanation="No agent will recall it."
                  act={(reason) => ask(REJECT, { id, reason }).then(() => 'Rejected.')}
                />
              </div>
            )}
            <RecordFacts of={recordVersion} />
            <Ancestry id={id} />
          </>
        ) : (
          <Empty title="Your roles do not let you see this proposal" />
        )
      }
    </Loaded>
  );
}
