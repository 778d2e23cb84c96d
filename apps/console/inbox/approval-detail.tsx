import type { ReactNode } from 'react';
import { graphql } from '../api/graphql.js';
import { ask } from '../api/request.js';
import { useHub } from '../api/use-hub.js';
import { Action } from '../ui/action.js';
import { counted } from '../ui/format.js';
import { Json } from '../ui/json.js';
import { Section } from '../ui/screen.js';
import { Empty, Loaded } from '../ui/states.js';
import { AgentLink, Ago, Words } from '../ui/values.js';
import { MessageDetail } from './message-detail.js';

const APPROVAL = graphql(`
  query Approval($id: ID!) {
    approval(id: $id) {
      hash
      requester
      effect
      expiresAt
      message {
        id
      }
      requirements {
        rule
        team
        approvers
      }
      answers {
        by
        reason
      }
    }
  }
`);
const APPROVE = graphql(`
  mutation Approve($id: ID!, $reason: String!, $hash: String!) {
    approve(id: $id, reason: $reason, hash: $hash) {
      state
    }
  }
`);
const DENY = graphql(`
  mutation Deny($id: ID!, $reason: String!, $hash: String!) {
    deny(id: $id, reason: $reason, hash: $hash) {
      state
    }
  }
`);

export function ApprovalDetail({ id, mayAct }: { id: string; mayAct: boolean }): ReactNode {
  return (
    <Loaded reading={useHub(APPROVAL, { id })}>
      {({ approval }) => {
        if (!approval) return <Empty title="Your roles do not let you see this approval" />;
        const { hash, requester, effect, expiresAt, message, requirements, answers } = approval;
        const facts = {
          'Asked by': <AgentLink name={requester} />,
          'Held by': requirements.map(({ rule, team, approvers }) => (
            <div key={rule}>
              <strong>{rule}</strong>: {counted(approvers, 'approver')} of {team ?? 'all teams'}
            </div>
          )),
          'Approved by':
            answers.length > 0 &&
            answers.map(({ by, reason }) => (
              <div key={by}>
                {by}
                {reason && (
                  <>
                    : <Words>{reason}</Words>
                  </>
                )}
              </div>
            )),
          Expires: <Ago at={expiresAt} />,
        };
        return (
          <MessageDetail
            id={message?.id}
            facts={facts}
            actions={mayAct && <Answers id={id} hash={hash} what={effect ? 'effect' : 'message'} />}
          >
            {effect != null && (
              <Section title="The effect to approve">
                <Json label="Effect" value={effect} />
              </Section>
            )}
          </MessageDetail>
        );
      }}
    </Loaded>
  );
}

/** With the hash, an answer counts only for what was shown. */
function Answers({ id, hash, what }: { id: string; hash: string; what: string }): ReactNode {
  const approve = async (reason: string): Promise<string> => {
    const {
      approve: { state },
    } = await ask(APPROVE, { id, reason, hash });
    return state === 'PENDING' ? 'Your approval is recorded. It still needs another.' : 'Approved.';
  };
  return (
    <>
      <Action
        target={id}
        label="Approve"
        look="primary"
        explanation={`Your yes to this ${what}, exactly as it is shown. With enough of them, it goes ahead.`}
        act={approve}
      />
      <Action
        target={id}
        label="Deny"
        look="danger"
        explanation={`One no is final: this ${what} will not go ahead.`}
        act={(reason) => ask(DENY, { id, reason, hash }).then(() => 'Denied.')}
      />
    </>
  );
}
