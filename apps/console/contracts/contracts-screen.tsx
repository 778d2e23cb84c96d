import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { graphql } from '../api/graphql.js';
import { useHub } from '../api/use-hub.js';
import { useUrl } from '../shell/url.js';
import { Filter, matches } from '../ui/controls.js';
import { counted } from '../ui/format.js';
import { groupBy } from '../ui/group-by.js';
import { Screen } from '../ui/screen.js';
import { Empty, Loaded } from '../ui/states.js';
import { Table } from '../ui/table.js';
import { AgentLinks, Badge, Several } from '../ui/values.js';

const CONTRACTS = graphql(`
  query Contracts {
    contracts {
      name
      version
      owner
      class
      reply
      retired
      deprecation {
        sunset
      }
    }
    agents {
      name
      retired
      sends
      reads {
        contract
      }
    }
  }
`);

export function ContractsScreen(): ReactNode {
  const { filter } = useUrl().params;
  const reading = useHub(CONTRACTS, {});
  const { contracts = [], agents = [] } = reading.data ?? {};
  const all = [
    ...groupBy(
      contracts.toSorted((a, b) => a.version - b.version),
      ({ name }) => name,
    ),
  ]
    .map(([name, versions]) => ({ name, versions, latest: versions.at(-1) }))
    .sort((a, b) => a.name.localeCompare(b.name, 'en'));
  const using = (name: string, refsOf: (agent: (typeof agents)[number]) => string[]): string[] =>
    agents.flatMap((agent) =>
      !agent.retired && refsOf(agent).some((ref) => ref.startsWith(`${name}@`)) ? agent.name : [],
    );

  return (
    <Screen title="Contracts" about={reading.data && counted(all.length, 'contract')}>
      <div className="toolbar">
        <Filter label="Name or owner" param="filter" />
      </div>
      <Loaded reading={reading}>
        {() => (
          <Table
            label="Contracts"
            rows={all.filter(({ name, latest }) => matches(filter, name, latest?.owner ?? ''))}
            keyOf={({ name }) => name}
            columns={{
              Contract: ({ name, latest }) => (
                <span className="several">
                  <Link className="lead" href={`/contracts/${name}`}>
                    {name}
                  </Link>
                  {latest?.reply && <Badge tone="info">task</Badge>}
                  {latest?.class !== 'read' && <Badge>{latest?.class}</Badge>}
                </span>
              ),
              Versions: ({ versions }) => (
                <Several>
                  {versions.map(({ version, retired, deprecation }) => (
                    <Badge key={version} tone={!retired && deprecation ? 'warn' : undefined}>
                      {version}
                      {retired ? ' retired' : deprecation && ' deprecated'}
                    </Badge>
                  ))}
                </Several>
              ),
              Owner: ({ latest }) => latest?.owner,
              Writers: ({ name }) => <AgentLinks names={using(name, ({ sends }) => sends)} most={4} />,
              Readers: ({ name }) => (
                <AgentLinks names={using(name, ({ reads }) => reads.map(({ contract }) => contract))} most={4} />
              ),
            }}
            empty={
              filter ? (
                <Empty title="No contract matches" />
              ) : (
                <Empty title="No contract is registered">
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
