import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { AgentStates, DeprecationNotice } from '../agents/agent-state.js';
import type { Reading } from '../api/use-hub.js';
import { useUrl } from '../shell/url.js';
import { counted } from '../ui/format.js';
import { Panel, Section } from '../ui/screen.js';
import { Loaded } from '../ui/states.js';
import { Table } from '../ui/table.js';
import { Badge } from '../ui/values.js';
import type { Declarations, Dependent } from './use-map.js';

interface Props {
  name: string;
  declarations: Declarations;
  dependents: Reading<Dependent[]>;
}

export function ImpactPanel({ name, declarations: { agents, pauses }, dependents }: Props): ReactNode {
  const agent = agents.find((one) => one.name === name);
  return (
    <Panel title={`Without ${name}`} subject={name} closeUrl={useUrl().with({ agent: null })}>
      {agent && (
        <p className="several">
          <Link href={`/agents/${name}`}>About {name}</Link>
          <span className="quiet">Team {agent.team}</span>
          <AgentStates agent={agent} pauses={pauses} />
        </p>
      )}
      <Loaded reading={dependents}>
        {(all) => (
          <>
            {agent?.deprecation && <DeprecationNotice of={agent.deprecation}>{progressOf(all)}</DeprecationNotice>}
            <p>
              <strong>{verdictOf(all)}</strong>
            </p>
            <Dependents title="Rely on what it sends" rows={all.filter(({ relation }) => relation === 'DOWNSTREAM')} />
            <Dependents title="Rely on it to read" rows={all.filter(({ relation }) => relation === 'UPSTREAM')} />
          </>
        )}
      </Loaded>
    </Panel>
  );
}

function verdictOf(all: readonly Dependent[]): string {
  const broken = all.filter(({ breaks }) => breaks);
  const [agents, teams] = [new Set(broken.map(({ agent }) => agent)), new Set(broken.map(({ team }) => team))];
  return agents.size === 0
    ? 'Nothing would break.'
    : `${counted(agents.size, 'agent')} in ${counted(teams.size, 'team')} would break.`;
}

/** How far a deprecation has come: who must still move, and what must still drain. */
function progressOf(all: readonly Dependent[]): string {
  const direct = all.filter(({ depth }) => depth === 1);
  const toMove = [...new Set(direct.flatMap(({ agent, breaks }) => (breaks ? agent : [])))];
  const queued = direct.reduce((sum, one) => sum + (one.queued ?? 0), 0);
  const moving = toMove.length > 0 ? `Still to move: ${toMove.join(', ')}.` : 'No agent needs it any more.';
  return queued > 0 ? `${moving} Still to drain: ${counted(queued, 'delivery', 'deliveries')}.` : moving;
}

function Dependents({ title, rows }: { title: string; rows: readonly Dependent[] }): ReactNode {
  const url = useUrl();
  return (
    <Section title={title}>
      <Table
        label={title}
        rows={rows.toSorted((a, b) => Number(b.breaks) - Number(a.breaks) || a.depth - b.depth)}
        keyOf={({ agent }) => agent}
        columns={{
          Agent: ({ agent, team, path }) => (
            <>
              <Link href={url.with({ agent })}>{agent}</Link>
              <div className="quiet">
                {team}
                {path.length > 2 && `, through ${path.at(-2)}`}
              </div>
            </>
          ),
          Outcome: ({ breaks, standIns, declared }) =>
            breaks ? (
              <Badge tone="bad">breaks</Badge>
            ) : (
              <span className="quiet">
                {!declared ? 'no longer declared' : standIns.length > 0 ? `has ${standIns.join(', ')}` : 'carries on'}
              </span>
            ),
        }}
        empty="No agent does."
      />
    </Section>
  );
}
