import type { ReactNode } from 'react';
import { graphql } from '../api/graphql.js';
import { useHub } from '../api/use-hub.js';
import { Clear, Retract } from '../message/actions.js';
import { RECORD, RecordFacts } from '../message/record.js';
import { useUrl } from '../shell/url.js';
import { useMay } from '../shell/viewer.js';
import { Panel } from '../ui/screen.js';
import { Loaded } from '../ui/states.js';
import { AgentLink, Facts, State, Time, Words } from '../ui/values.js';

const SOURCE = graphql(
  `
    query Source($id: ID!) {
      lineage(id: $id, limit: 1) {
        records {
          ...RecordFacts
        }
        outsideReads {
          reader
          at
          standing
          uri
          digest
        }
      }
    }
  `,
  [RECORD],
);

/** A version of a record, or an outside read. */
export function SourcePanel({ id }: { id: string }): ReactNode {
  const responds = useMay('respond');
  return (
    <Panel
      title={id.startsWith('record:') ? 'Record' : 'Outside read'}
      subject={id}
      closeUrl={useUrl().with({ source: null })}
    >
      <Loaded reading={useHub(SOURCE, { id })}>
        {({
          lineage: {
            records: [record],
            outsideReads: [read],
          },
        }) => (
          <>
            {record && <RecordFacts of={record} />}
            {read && (
              <Facts
                of={{
                  // An agent chose it, so it is no link.
                  Address: read.uri && <Words>{read.uri}</Words>,
                  Digest: read.digest && <code className="words">{read.digest}</code>,
                  Reported: (
                    <>
                      <Time at={read.at} /> by <AgentLink name={read.reader} />
                    </>
                  ),
                  Standing: <State of={read.standing} />,
                }}
              />
            )}
            {responds && (
              <div className="actions">
                {(record ?? read)?.standing === 'SOUND' ? (
                  <Retract id={id} author={record?.writer ?? read?.reader ?? ''} />
                ) : (
                  <Clear id={id} />
                )}
              </div>
            )}
          </>
        )}
      </Loaded>
    </Panel>
  );
}
