import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { AgentStates } from '../agents/agent-state.js';
import { useUrl } from '../shell/url.js';
import { Panel } from '../ui/screen.js';
import { Table } from '../ui/table.js';
import type { Declarations } from './use-map.js';

export function TeamPanel({
  team,
  declarations: { agents, pauses },
}: {
  team: string;
  declarations: Declarations;
}): ReactNode {
  const url = useUrl();
  return (
    <Panel title={`Team ${team}`} subject={team} closeUrl={url.with({ team: null })}>
      <Table
        label="Its agents"
        rows={agents.filter((agent) => agent.team === team)}
        columns={{
          Agent: ({ name }) => <Link href={url.with({ fold: null, team: null, agent: name })}>{name}</Link>,
          State: (agent) => <AgentStates agent={agent} pauses={pauses} />,
        }}
        empty="No agent is in a team of this name."
      />
    </Panel>
  );
}
