import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { graphql } from '../api/graphql.js';
import { useHub } from '../api/use-hub.js';
import { useUrl } from '../shell/url.js';
import { Filter, matches } from '../ui/controls.js';
import { counted } from '../ui/format.js';
import { Screen } from '../ui/screen.js';
import { Empty, Loaded } from '../ui/states.js';
import { Table } from '../ui/table.js';
import { Badge, ContractLink, Several } from '../ui/values.js';
import { AGENT_STATE, AgentStates } from './agent-state.js';

const AGENTS = graphql(
  `
    query Agents {
      agents {
        ...AgentState
        sends
        reads {
          contract
        }
        partner {
          expiresAt
        }
        keys {
          status
        }
      }
      pauses {
        agent
      }
    }
  `,
  [AGENT_STATE],
);

export function AgentsScreen(): ReactNode {
  const { filter } = useUrl().params;
  const reading = useHub(AGENTS, {});
  return (
    <Screen title="Agents" about={reading.data && counted(reading.data.agents.length, 'agent')}>
      <div className="toolbar">
        <Filter label="Name or team" param="filter" />
      </div>
      <Loaded reading={reading}>
        {({ agents, pauses }) => (
          <Table
            label="Agents"
            rows={agents.filter(({ name, team }) => matches(filter, name, team))}
            keyOf={({ name }) => name}
            columns={{
              Agent: (agent) => (
                <span className="several">
                  <Link className="lead" href={`/agents/${agent.name}`}>
                    {agent.name}
                  </Link>
                  <AgentStates agent={agent} pauses={pauses} />
                  {agent.partner && <Badge tone="info">partner</Badge>}
                  {!agent.retired && !agent.keys.some(({ status }) => status === 'ACTIVE') && (
                    <Badge tone="warn">no active key</Badge>
                  )}
                </span>
              ),
              Team: ({ team }) => team,
              Sends: ({ sends }) => (
                <Several none="nothing">
                  {sends.map((ref) => (
                    <ContractLink key={ref} to={ref} />
                  ))}
                </Several>
              ),
              Reads: ({ reads }) => (
                <Several none="nothing">
                  {reads.map(({ contract }) => (
                    <ContractLink key={contract} to={contract} />
                  ))}
                </Several>
              ),
            }}
            empty={
              filter ? (
                <Empty title="No agent matches" />
              ) : (
                <Empty title="No agent is registered">
                  Register some with <code>spine apply</code>.
                </Empty>
              )
            }
          />
        )}
      </Loaded>
    </Screen>
  );
}
