import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { graphql, type ResultOf } from '../api/graphql.js';
import { useHub } from '../api/use-hub.js';
import { PauseOrResume } from '../message/pause.js';
import { urlOf } from '../shell/url.js';
import { useMay } from '../shell/viewer.js';
import { visible } from '../ui/format.js';
import { Screen, Section } from '../ui/screen.js';
import { Empty, Loaded } from '../ui/states.js';
import { Table } from '../ui/table.js';
import { ContractLink, EventLink, Facts, Several, State, Time } from '../ui/values.js';
import { AgentConduct } from './agent-conduct.js';
import { AGENT_STATE, AgentStates, DeprecationNotice } from './agent-state.js';

const AGENT = graphql(
  `
    query Agent($name: String!) {
      agent(name: $name) {
        ...AgentState
        sends
        reads {
          contract
          fields
        }
        startsRuns
        a2a
        partner {
          expiresAt
        }
        authority {
          allow
          delegates
          untrusted
          sanitises
        }
        keys {
          kid
          status
          validFrom
          validUntil
        }
      }
      pauses {
        agent
        position
      }
    }
  `,
  [AGENT_STATE],
);

type Agent = NonNullable<ResultOf<typeof AGENT>['agent']>;

export function AgentScreen({ name }: { name: string }): ReactNode {
  const reading = useHub(AGENT, { name });
  const { agent, pauses = [] } = reading.data ?? {};
  const pause = pauses.find((one) => one.agent === name);
  const mayPause = useMay('respond', agent ? [agent.team] : []);
  const actions = agent && (
    <>
      <Link className="button" href={urlOf('/map', { agent: name })}>
        What depends on it
      </Link>
      <Link className="button" href={urlOf('/log', { agent: name })}>
        Its events
      </Link>
      {mayPause && !agent.retired && <PauseOrResume what={{ agent: name }} isPaused={pause !== undefined} />}
    </>
  );
  return (
    <Screen
      title={name}
      about={
        agent && (
          <>
            Team {agent.team} <AgentStates agent={agent} pauses={pauses} />
          </>
        )
      }
      actions={actions}
    >
      <Loaded reading={reading}>
        {() =>
          agent ? (
            <>
              {pause && (
                <p className="notice" data-tone="warn">
                  <span>
                    It is paused. Event <EventLink position={pause.position} /> says by whom, and why.
                  </span>
                </p>
              )}
              {agent.deprecation && <DeprecationNotice of={agent.deprecation} />}
              <div className="columns">
                <Declarations agent={agent} />
                <Keys agent={agent} />
              </div>
              <AgentConduct name={name} team={agent.team} />
            </>
          ) : (
            <Empty title="No agent has this name">
              It may be an operator, or the hub.{' '}
              <Link href={urlOf('/log', { agent: name })}>Look for it in the log</Link>
            </Empty>
          )
        }
      </Loaded>
    </Screen>
  );
}

function Declarations({ agent: { sends, reads, startsRuns, a2a, partner, authority } }: { agent: Agent }): ReactNode {
  const codes = (all: readonly string[]): ReactNode =>
    all.length > 0 && (
      <Several>
        {all.map((one) => (
          <code key={one}>{one}</code>
        ))}
      </Several>
    );
  return (
    <Section title="Declarations">
      <div className="card">
        <Facts
          of={{
            Sends: (
              <Several none="nothing">
                {sends.map((ref) => (
                  <ContractLink key={ref} to={ref} />
                ))}
              </Several>
            ),
            Reads: (
              <Several none="nothing">
                {reads.map(({ contract, fields }) => (
                  <span key={contract}>
                    <ContractLink to={contract} />{' '}
                    {fields && <span className="quiet">({visible(fields.join(', '))})</span>}
                  </span>
                ))}
              </Several>
            ),
            'Starts runs': startsRuns ? 'yes' : 'no',
            'Needs no approval to': codes(authority.allow),
            'May hand on': codes(authority.delegates),
            Input: authority.untrusted && <State of="UNTRUSTED" />,
            Sanitises: codes(authority.sanitises),
            A2A: a2a && 'It has a public agent card',
            'Partner until': partner && <Time at={partner.expiresAt} />,
          }}
        />
      </div>
    </Section>
  );
}

function Keys({ agent }: { agent: Agent }): ReactNode {
  return (
    <Section title="Keys">
      <Table
        label="Keys"
        rows={agent.keys}
        columns={{
          Key: ({ kid }) => <code className="words">{kid}</code>,
          Status: ({ status }) => <State of={status} />,
          Added: ({ validFrom }) => <EventLink position={validFrom} />,
          Ended: ({ validUntil }) => validUntil && <EventLink position={validUntil} />,
        }}
        empty={
          <Empty title="It has no key">
            Give it one with <code>spine keys add {agent.name}</code>.
          </Empty>
        }
      />
    </Section>
  );
}
