import type { ReactNode } from 'react';
import { graphql } from '../api/graphql.js';
import { useHub } from '../api/use-hub.js';
import { Ancestry } from '../message/ancestry.js';
import { BODY, Payload } from '../message/payload.js';
import { Loaded } from '../ui/states.js';
import { AgentLink, ContractLink, Facts, MessageLink, Time } from '../ui/values.js';

const MESSAGE = graphql(
  `
    query ItemMessage($id: ID!) {
      message(id: $id) {
        id
        sender
        contract
        admittedAt
        ...Body
      }
    }
  `,
  [BODY],
);

interface Props {
  /** Undefined where the viewer may not see it. */
  id: string | undefined;
  facts: Record<string, ReactNode>;
  /** They are disabled until the message is shown. */
  actions: ReactNode;
  /** Shown before the payload. */
  children?: ReactNode;
}

/** An item about a message: its own facts and actions, and then the message with its payload and lineage. */
export function MessageDetail({ id, facts, actions, children }: Props): ReactNode {
  const reading = useHub(MESSAGE, { id: id ?? '' }, { enabled: id !== undefined });
  const message = reading.data?.message;
  const ofMessage = message && {
    Message: <MessageLink id={message.id} />,
    Contract: <ContractLink to={message.contract} />,
    Sent: (
      <>
        <Time at={message.admittedAt} /> by <AgentLink name={message.sender} />
      </>
    ),
  };
  const unseen = <p className="quiet">Your roles do not let you see its message.</p>;
  return (
    <>
      {actions && (
        <fieldset className="actions" disabled={id !== undefined && reading.data === undefined}>
          {actions}
        </fieldset>
      )}
      <Facts of={{ ...facts, ...ofMessage }} />
      {children}
      {id === undefined ? (
        unseen
      ) : (
        <Loaded reading={reading}>
          {() =>
            message ? (
              <>
                <Payload of={message} />
                <Ancestry id={id} />
              </>
            ) : (
              unseen
            )
          }
        </Loaded>
      )}
    </>
  );
}
