import type { ReactNode } from 'react';
import { graphql } from '../api/graphql.js';
import { useHub } from '../api/use-hub.js';
import { useMay } from '../shell/viewer.js';
import { inWords, number, percent } from '../ui/format.js';
import { Section } from '../ui/screen.js';
import { Empty, Loaded } from '../ui/states.js';
import { Table } from '../ui/table.js';
import { Badge, ContractLink, Time, Words } from '../ui/values.js';

const CONDUCT = graphql(`
  query Conduct($name: String!) {
    access {
      principal
      action
      contract
      class
      restricted
      why
      through
      until
    }
    trackRecords(agent: $name) {
      contract
      judged
      verified
      rate
      low
      high
    }
    drift {
      agent
      side
      contract
      compatible
      difference
    }
  }
`);

/** What an agent may do as things are, how well it has done, and where its code differs from its declarations. */
export function AgentConduct({ name, team }: { name: string; team: string }): ReactNode {
  const enabled = useMay('observe', [team]);
  const reading = useHub(CONDUCT, { name }, { enabled });
  if (!enabled) return <Empty title={`Its access and track record are for operators of ${team}`} />;
  return (
    <Loaded reading={reading}>
      {({ access, trackRecords, drift }) => (
        <>
          {drift
            .filter(({ agent }) => agent === name)
            .map(({ side, contract, compatible, difference }) => (
              <p key={side + contract} className="notice" data-tone={compatible ? 'warn' : 'bad'}>
                <span>
                  Its running code {inWords(side)} {contract} differently. <Words>{difference ?? ''}</Words>
                </span>
              </p>
            ))}
          <Section title="Access">
            <Table
              label="Access"
              rows={access.filter(({ principal }) => principal === name)}
              columns={{
                May: ({ action }) => inWords(action),
                Contract: ({ contract, restricted }) =>
                  contract && (
                    <span className="several">
                      <ContractLink to={contract} />
                      {restricted && <Badge>restricted</Badge>}
                    </span>
                  ),
                Class: (entry) => entry.class,
                Why: ({ why, through, until }) => (
                  <>
                    {inWords(why)}
                    {through && `, through ${through}`}
                    {until && (
                      <>
                        , until <Time at={until} />
                      </>
                    )}
                  </>
                ),
              }}
              empty="It may send and read nothing."
            />
          </Section>
          <Section title="Track record">
            <Table
              label="Track record"
              rows={trackRecords}
              figures={['Judged', 'Verified', 'Rate', '95% interval']}
              columns={{
                Contract: ({ contract }) => <ContractLink to={contract} />,
                Judged: ({ judged }) => number(judged),
                Verified: ({ verified }) => number(verified),
                Rate: ({ rate }) => rate !== null && percent(rate),
                '95% interval': ({ low, high }) => `${percent(low)} to ${percent(high)}`,
              }}
              empty="None of its messages has a verdict yet."
            />
          </Section>
        </>
      )}
    </Loaded>
  );
}
