import type { ReactNode } from 'react';
import { Redirect } from 'wouter';
import { graphql, type ResultOf } from '../api/graphql.js';
import { type Reading, useHub } from '../api/use-hub.js';
import { Cancel, Clear, Retract } from '../message/actions.js';
import { Attempts } from '../message/attempts.js';
import { BODY, Payload } from '../message/payload.js';
import { urlOf, useUrl } from '../shell/url.js';
import { useMay } from '../shell/viewer.js';
import { percent } from '../ui/format.js';
import { JsonText } from '../ui/json.js';
import { Panel, Section } from '../ui/screen.js';
import { Empty, Loaded } from '../ui/states.js';
import { AgentLink, ContractLink, EventLink, Facts, MessageLink, Several, State, Time, Words } from '../ui/values.js';
import type { History } from './history.js';
import { JUDGEMENTS, PolicyDecisions, Verdicts } from './judgements.js';

const MESSAGE = graphql(
  `
    query RunMessage($id: ID!) {
      message(id: $id) {
        id
        position
        sender
        contract
        admittedAt
        header
        attestedBy
        marks
        standing
        confidence
        deliveries {
          reader
          state
          holds
        }
        effects {
          key
          name
          state
          agent
        }
        ...Body
        ...Judgements
      }
    }
  `,
  [BODY, JUDGEMENTS],
);

type Message = NonNullable<ResultOf<typeof MESSAGE>['message']>;

export function MessagePanel({ id, history }: { id: string; history: Reading<History> }): ReactNode {
  const reading = useHub(MESSAGE, { id });
  const responds = useMay('respond');
  const run = history.data?.asOf.run;
  return (
    <Panel title="Message" subject={id}>
      <Loaded reading={reading}>
        {({ message }) =>
          message ? (
            <>
              <MessageFacts
                message={message}
                beside={id}
                signers={
                  <>
                    <Unread what="Its key" history={history} />
                    {run?.signers
                      .filter(({ messageIds }) => messageIds.includes(id))
                      .map(({ key: { kid, status }, byToken }) => (
                        <div key={kid} className="quiet">
                          {byToken ? 'token of' : 'key'} <code title={kid}>{kid.slice(0, 12)}…</code>{' '}
                          <State of={status} />
                        </div>
                      ))}
                  </>
                }
              />
              {responds && (
                <div className="actions">
                  <Clear id={id} author={message.sender} standing={message.standing} />
                  <Retract id={id} author={message.sender} standing={message.standing} />
                  <Cancel id={id} label="Cancel from here" />
                </div>
              )}
              <Payload of={message} />
              <Section title="Attempts">
                <Loaded reading={history}>
                  {() => <Attempts of={run?.attempts.filter(({ messageId }) => messageId === id) ?? []} />}
                </Loaded>
              </Section>
              <PolicyDecisions of={message} rulings={run?.rulings.filter(({ messageId }) => messageId === id) ?? []}>
                <Unread what="The decision" history={history} />
              </PolicyDecisions>
              <Verdicts of={message} />
              <SignedHeader of={message} />
            </>
          ) : (
            <Empty title="No message that you may see has this id" />
          )
        }
      </Loaded>
    </Panel>
  );
}

/** Stands for something that comes from the run's history, until that is there. */
function Unread({ what, history: { data, error } }: { what: string; history: Reading<History> }): ReactNode {
  if (data) return null;
  return (
    <p className="quiet">
      {what} {error ? "is in the run's history, which could not be read." : 'is being read…'}
    </p>
  );
}

/** An ancestor of the message `beside`. One that the viewer sees in full is opened in its own run instead. */
export function Ancestor({ id, beside }: { id: string; beside: string }): ReactNode {
  const { reach } = useUrl().params;
  return (
    <Loaded reading={useHub(MESSAGE, { id })}>
      {({ message }) => {
        if (!message) return <Empty title="No message that you may see has this id" />;
        if (message.authority) return <Redirect to={urlOf(`/runs/${id}`, { reach })} replace />;
        return (
          <>
            <p className="notice" data-tone="info">
              It passed between other teams, so you see only its header.
            </p>
            <MessageFacts message={message} beside={beside} />
            <SignedHeader of={message} />
          </>
        );
      }}
    </Loaded>
  );
}

function SignedHeader({ of: { header } }: { of: Message }): ReactNode {
  return (
    <details>
      <summary>The signed header</summary>
      <JsonText label="Header" text={header} />
    </details>
  );
}

function MessageFacts({
  message,
  beside,
  signers,
}: {
  message: Message;
  beside: string;
  signers?: ReactNode;
}): ReactNode {
  const { id, position, sender, contract, admittedAt, attestedBy, marks, standing, confidence, deliveries, effects } =
    message;
  const { parents = [] } = JSON.parse(message.header) as { parents?: string[] };
  return (
    <Facts
      of={{
        Id: <code className="words">{id}</code>,
        Contract: <ContractLink to={contract} />,
        Sent: (
          <>
            <Time at={admittedAt} precise /> · <EventLink position={position} />
          </>
        ),
        'Signed by': (
          <>
            {attestedBy === 'GATEWAY' && 'a gateway of the hub, for '}
            <AgentLink name={sender} />
            {signers}
          </>
        ),
        Standing: (
          <Several>
            {[standing, ...marks].map((code) => (
              <State key={code} of={code} />
            ))}
          </Several>
        ),
        Confidence: confidence !== null && percent(confidence),
        Parents: parents.length > 0 && (
          <Several>
            {parents.map((parent) => (
              <MessageLink key={parent} id={parent} beside={beside} />
            ))}
          </Several>
        ),
        Deliveries:
          deliveries.length > 0 &&
          deliveries.map(({ reader, state, holds }) => (
            <div key={reader}>
              <AgentLink name={reader} /> <State of={state} />{' '}
              {holds.length > 0 && <span className="quiet">by {holds.join(', ')}</span>}
            </div>
          )),
        Effects:
          effects.length > 0 &&
          effects.map(({ key, name, state, agent }) => (
            <div key={key}>
              <Words>{name ?? key}</Words> by <AgentLink name={agent} /> <State of={state} />
            </div>
          )),
      }}
    />
  );
}
