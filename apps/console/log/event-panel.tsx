import type { ReactNode } from 'react';
import { graphql } from '../api/graphql.js';
import { useHub } from '../api/use-hub.js';
import { inWords } from '../ui/format.js';
import { JsonText } from '../ui/json.js';
import { Panel, Section } from '../ui/screen.js';
import { Empty, Loaded } from '../ui/states.js';
import { AgentLink, ContractLink, Facts, MessageLink, Several, Time, Words } from '../ui/values.js';

const EVENT = graphql(`
  query Event($after: Position!, $before: Position!) {
    events(after: $after, before: $before) {
      type
      at
      actor
      data
      entry
      reason
    }
  }
`);

export function EventPanel({ position, closeUrl }: { position: string; closeUrl: string }): ReactNode {
  const isPosition = /^[1-9]\d{0,14}$/.test(position);
  const reading = useHub(
    EVENT,
    { after: String(Number(position) - 1), before: String(Number(position) + 1) },
    { enabled: isPosition, isFixed: true },
  );
  const none = <Empty title="No event that you may see has this position" />;
  return (
    <Panel title={`Event ${position}`} subject={position} closeUrl={closeUrl}>
      {isPosition ? (
        <Loaded reading={reading}>
          {({ events: [event] }) =>
            event ? (
              <>
                <Facts
                  of={{
                    Type: event.type,
                    Time: <Time at={event.at} precise />,
                    By: event.actor,
                    About: <Subjects of={event.data} />,
                    Reason: event.reason && <Words>{event.reason}</Words>,
                  }}
                />
                <Section title="As it is stored">
                  <JsonText label="Entry" text={event.entry} />
                </Section>
              </>
            ) : (
              none
            )
          }
        </Loaded>
      ) : (
        none
      )}
    </Panel>
  );
}

/** The members of an event's data that say what it concerns, whatever its type. */
export function Subjects({ of }: { of: unknown }): ReactNode {
  const textOf = (...names: string[]): string | undefined =>
    names.map((name) => (of as Record<string, unknown>)[name]).find((value) => typeof value === 'string');
  const [id, contract, reader] = [textOf('id', 'approval'), textOf('contract'), textOf('reader')];
  const [name, code] = [
    textOf('name', 'principal', 'operator', 'agent'),
    textOf('state', 'reason', 'cause', 'code', 'hold'),
  ];
  return (
    <Several none="">
      {id && /:.{36}$/.test(id) && <MessageLink id={id} />}
      {contract && <ContractLink to={contract} />}
      {reader && (
        <span>
          to <AgentLink name={reader} />
        </span>
      )}
      {name && <Words>{name}</Words>}
      {code && <span className="quiet">{inWords(code)}</span>}
    </Several>
  );
}
