import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { DeprecationNotice } from '../agents/agent-state.js';
import { graphql } from '../api/graphql.js';
import { ask } from '../api/request.js';
import { useHub, useReading } from '../api/use-hub.js';
import { useUrl } from '../shell/url.js';
import { Choice } from '../ui/controls.js';
import { number } from '../ui/format.js';
import { Json } from '../ui/json.js';
import { boundsOf, PeriodChoice, usePeriod } from '../ui/period.js';
import { Screen, Section } from '../ui/screen.js';
import { Empty, Loaded } from '../ui/states.js';
import { Table } from '../ui/table.js';
import { AgentLink, AgentLinks, Ago, Several, State, Time } from '../ui/values.js';
import { SchemaDiff } from './schema-diff.js';
import { TERMS, Terms } from './terms.js';

const NUMBERS = graphql(`
  query VersionNumbers {
    contracts {
      name
      version
    }
  }
`);
const USE = graphql(`
  query VersionUse($name: String!, $from: DateTime!) {
    versions(name: $name, from: $from) {
      contract
      retired
      deprecation {
        sunset
      }
      senders
      readers {
        agent
        as
        waivedUntil
      }
      messages
      lastSentAt
      queued
    }
  }
`);
const VERSION = graphql(
  `
    query Version($name: String!, $version: Int!, $against: Int!) {
      shown: contract(name: $name, version: $version) {
        schema
        deprecation {
          sunset
          replacement
        }
        ...Terms
      }
      other: contract(name: $name, version: $against) {
        schema
      }
    }
  `,
  [TERMS],
);

export function ContractScreen({ name }: { name: string }): ReactNode {
  const { version } = useUrl().params;
  return (
    <Screen title={name} about="Contract">
      <Loaded reading={useHub(NUMBERS, {})}>
        {({ contracts }) => {
          const versions = contracts.flatMap((one) => (one.name === name ? one.version : [])).sort((a, b) => a - b);
          const shown = version === undefined ? versions.at(-1) : versions.find((one) => String(one) === version);
          if (versions.length === 0)
            return (
              <Empty title="No contract has this name">
                <Link href="/contracts">See all contracts</Link>
              </Empty>
            );
          return (
            <>
              <Use name={name} shown={shown} />
              {shown === undefined ? (
                <Empty title="It has no such version" />
              ) : (
                <Version name={name} version={shown} versions={versions} />
              )}
            </>
          );
        }}
      </Loaded>
    </Screen>
  );
}

function Use({ name, shown }: { name: string; shown: number | undefined }): ReactNode {
  const url = useUrl();
  const period = usePeriod('24h');
  const reading = useReading(['use', name, period.key], (signal) =>
    ask(USE, { name, from: boundsOf(period).from }, signal),
  );
  return (
    <Section title="Versions" actions={<PeriodChoice period={period} />}>
      <Loaded reading={reading}>
        {({ versions }) => (
          <Table
            label="Versions"
            rows={versions}
            isSelected={({ contract }) => contract === `${name}@${shown}`}
            figures={['Messages', 'Unsettled']}
            columns={{
              Version: ({ contract, retired, deprecation }) => (
                <span className="several">
                  <Link className="lead" href={url.with({ version: contract.split('@')[1], against: null })}>
                    {contract}
                  </Link>
                  {(retired || deprecation) && <State of={retired ? 'RETIRED' : 'DEPRECATED'} />}
                </span>
              ),
              Writers: ({ senders }) => <AgentLinks names={senders} />,
              Readers: ({ contract, readers }) => (
                <Several>
                  {readers.map(({ agent, as, waivedUntil }) => (
                    <span key={agent}>
                      <AgentLink name={agent} />
                      <span className="quiet">
                        {as !== contract && ` as @${as.split('@')[1]}`}
                        {waivedUntil && (
                          <>
                            , waived until <Time at={waivedUntil} />
                          </>
                        )}
                      </span>
                    </span>
                  ))}
                </Several>
              ),
              Messages: ({ messages }) => number(messages),
              Unsettled: ({ queued }) => number(queued),
              'Last sent': ({ lastSentAt }) =>
                lastSentAt ? <Ago at={lastSentAt} /> : <span className="quiet">not in this period</span>,
            }}
          />
        )}
      </Loaded>
    </Section>
  );
}

function Version({
  name,
  version,
  versions,
}: {
  name: string;
  version: number;
  versions: readonly number[];
}): ReactNode {
  const others = versions.filter((one) => one !== version);
  const { against: asked = String(others.findLast((one) => one < version) ?? 'none') } = useUrl().params;
  const against = others.find((one) => String(one) === asked);
  const choice = others.length > 0 && (
    <Choice
      label="Changes since"
      param="against"
      usual={asked}
      options={[['none', 'no version'], ...others.map((one) => [String(one), `version ${one}`] as const)]}
    />
  );
  return (
    <Loaded reading={useHub(VERSION, { name, version, against: against ?? version })}>
      {({ shown, other }) =>
        shown && (
          <>
            {shown.deprecation && <DeprecationNotice of={shown.deprecation} />}
            <div className="columns">
              <Section title={`Schema of version ${version}`} actions={choice}>
                {against === undefined ? (
                  <Json label="Schema" value={shown.schema} />
                ) : (
                  <SchemaDiff before={other?.schema} after={shown.schema} />
                )}
              </Section>
              <Section title="Terms">
                <div className="card">
                  <Terms of={shown} />
                </div>
              </Section>
            </div>
          </>
        )
      }
    </Loaded>
  );
}
