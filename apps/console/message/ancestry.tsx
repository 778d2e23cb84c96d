import type { ReactNode } from 'react';
import { graphql } from '../api/graphql.js';
import { useHub } from '../api/use-hub.js';
import { Section } from '../ui/screen.js';
import { Loaded } from '../ui/states.js';
import { AgentLink, MessageLink, State, Words } from '../ui/values.js';
import { kindOf, LINEAGE, nodesOf } from './lineage.js';

const NEAREST = 25;

const ANCESTRY = graphql(
  `
    query Ancestry($id: ID!, $limit: Int!) {
      lineage(id: $id, direction: UP, limit: $limit) {
        ...LineageNodes
      }
    }
  `,
  [LINEAGE],
);

/** What a message or a version of a record rests on, oldest first, ending with itself. */
export function Ancestry({ id }: { id: string }): ReactNode {
  const beside = kindOf(id) === 'Message' ? id : undefined;
  return (
    <Section title="Lineage">
      <Loaded reading={useHub(ANCESTRY, { id, limit: NEAREST })}>
        {({ lineage }) => (
          <>
            {lineage.truncated && (
              <p className="notice" data-tone="warn">
                It rests on more than these nearest {NEAREST}.
              </p>
            )}
            <ol className="chain" aria-label="Lineage">
              {nodesOf(lineage).map(({ id: node, isMessage, isInSight, agent, what, flags }) => (
                <li key={node} className="several">
                  <AgentLink name={agent} />
                  <Words>{what}</Words>
                  {isMessage && <MessageLink id={node} beside={isInSight || node === id ? undefined : beside} />}
                  {flags.map((flag) => (
                    <State key={flag} of={flag} />
                  ))}
                </li>
              ))}
            </ol>
          </>
        )}
      </Loaded>
    </Section>
  );
}
