import type { ReactNode } from 'react';
import { statesOf } from '../agents/agent-state.js';
import { useUrl } from '../shell/url.js';
import { Choice, Entry } from '../ui/controls.js';
import { counted, inWords } from '../ui/format.js';
import type { GraphNode } from '../ui/island.js';
import { type Period, PeriodChoice, usePeriod } from '../ui/period.js';
import { Screen, Split } from '../ui/screen.js';
import { Empty, Loaded, Loading, Shortfall } from '../ui/states.js';
import { Time } from '../ui/values.js';
import { FlowGraph } from './flow-graph.js';
import { ImpactPanel } from './impact-panel.js';
import { around, bestConnected, isLarge } from './neighbourhood.js';
import { SeamTable } from './seam-table.js';
import { flowsOf, NOBODY } from './seams.js';
import { TeamPanel } from './team-panel.js';
import { type Declarations, type MapData, useDependents, useMap } from './use-map.js';

const DEPTHS = [
  ['', 'automatic'],
  ['1', '1 step'],
  ['2', '2 steps'],
  ['3', '3 steps'],
  ['all', 'everything'],
] as const;

export function MapScreen(): ReactNode {
  const { at, fold } = useUrl().params;
  const period = usePeriod('1h');
  const map = useMap(period, at);
  const agents = map.declarations.data?.agents ?? [];
  const [what, names] = fold ? ['team', agents.map(({ team }) => team)] : ['agent', agents.map(({ name }) => name)];
  return (
    <Screen
      title="Map"
      about={
        at ? (
          <>
            Up to <Time at={at} />
          </>
        ) : (
          'Who hands what to whom'
        )
      }
    >
      <div className="toolbar">
        <Choice
          label="Show"
          param="fold"
          also={{ agent: null, team: null }}
          options={[
            ['', 'agents'],
            ['team', 'teams'],
          ]}
        />
        <Entry label={fold ? 'Team' : 'Agent'} param={what} suggestions={[...new Set(names)]} />
        <Choice label="Reach" param="depth" options={DEPTHS} />
        <PeriodChoice period={period} />
        <Entry label="Up to (empty for now)" param="at" type="datetime-local" />
      </div>
      <Loaded reading={map.declarations}>
        {(declarations) =>
          declarations.agents.length > 0 ? (
            <Territory map={map} declarations={declarations} period={period} />
          ) : (
            <Empty title={at ? 'No agent was registered then' : 'No agent is registered'}>
              Register some with <code>spine apply</code>.
            </Empty>
          )
        }
      </Loaded>
    </Screen>
  );
}

function Territory({
  map: { seams, traffic, backlog },
  declarations,
  period,
}: {
  map: MapData;
  declarations: Declarations;
  period: Period;
}): ReactNode {
  const url = useUrl();
  const { at, fold, depth } = url.params;
  const kind = fold ? 'team' : 'agent';
  const selected = url.params[kind];
  const dependents = useDependents(fold ? undefined : selected, at);

  const agents = new Map(declarations.agents.map((agent) => [agent.name, agent]));
  const live = declarations.agents.filter(({ retired }) => !retired);
  const nodeOf = (name: string): string => (fold ? (agents.get(name)?.team ?? name) : name);
  const edges = flowsOf(seams, nodeOf);
  const nodes = [
    ...new Set([...live.map(({ name }) => nodeOf(name)), ...edges.flatMap(({ from, to }) => [from, to])]),
  ].sort();
  const whole = { nodes, edges, isCut: false };
  // The view is chosen by what is declared, so that it does not jump when the traffic arrives.
  const declared = { nodes: nodes.filter((id) => id !== NOBODY), edges: edges.filter(({ isDeclared }) => isDeclared) };
  const centre = selected && nodes.includes(selected) ? selected : bestConnected(declared);
  const steps = depth === 'all' ? 0 : Math.min(Number(depth), nodes.length) || (isLarge(declared) ? 1 : 0);
  const part = steps > 0 && centre !== undefined ? around(whole, centre, steps) : whole;

  const broken = new Set(dependents.data?.flatMap(({ agent, breaks }) => (breaks ? agent : [])));
  const describe = (id: string): GraphNode => {
    if (id === NOBODY) return { id, title: 'Nobody', caption: 'no reader, or no holder', isOther: true };
    const href = url.with({ [kind]: id });
    if (fold) return { id, href, title: id, caption: counted(live.filter(({ team }) => team === id).length, 'agent') };
    const agent = agents.get(id);
    const states = agent ? statesOf(agent, declarations.pauses) : [];
    const caption = [agent?.team, ...(broken.has(id) ? ['breaks'] : []), ...states.map(inWords)].join(' · ');
    return { id, href, title: id, caption, tone: broken.has(id) ? 'bad' : states.length > 0 ? 'warn' : undefined };
  };
  const listed = seams.filter(
    ({ sender, reader }) => !selected || [sender, reader ?? NOBODY].map(nodeOf).includes(selected),
  );
  const countOf = (ids: readonly string[]): number => ids.filter((id) => id !== NOBODY).length;

  const panel =
    selected &&
    (fold ? (
      <TeamPanel team={selected} declarations={declarations} />
    ) : (
      <ImpactPanel name={selected} declarations={declarations} dependents={dependents} />
    ));
  return (
    <Split panel={panel}>
      {part.nodes.length + part.edges.length < nodes.length + edges.length && (
        <p className="notice" data-tone="info">
          Showing {countOf(part.nodes)} of {counted(countOf(nodes), kind)}, around {centre}
          {part.isCut && ', and not all that is within reach'}. Select one to move there.
        </p>
      )}
      <FlowGraph
        nodes={part.nodes.map(describe)}
        flows={part.edges}
        selected={selected}
        centre={part === whole ? selected : centre}
        isCounted={traffic.data !== undefined}
      />
      <Shortfall what="The traffic" reading={traffic} />
      {backlog && <Shortfall what="What is waiting" reading={backlog} />}
      {traffic.data === undefined && !traffic.error && <Loading>Counting the traffic…</Loading>}
      {traffic.data !== undefined && (
        <SeamTable
          title={`${selected ? `Seams of ${selected}` : 'All seams'}, over ${period.name}`}
          seams={listed}
          isPast={at !== undefined}
        />
      )}
    </Split>
  );
}
